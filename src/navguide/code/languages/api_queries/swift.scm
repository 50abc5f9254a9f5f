(property_declaration name: (pattern (simple_identifier) @name) value: (_) @value) @variable
(init_declaration "init" @name) @method
(parameter (simple_identifier) @parameter)
(call_expression
  [
    (simple_identifier) @callee
    (navigation_expression target: (_) @receiver suffix: (navigation_suffix suffix: (_) @callee))
  ]
  (call_suffix (value_arguments (value_argument name: (value_argument_label) @keyword))))
