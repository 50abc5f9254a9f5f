(property_declaration (variable_declaration . (identifier) @name) "=" (_) @value) @variable
(secondary_constructor "constructor" @name) @method
(parameter . (identifier) @parameter)
(class_parameter (identifier) @parameter ":")
(call_expression
  [(identifier) @callee (navigation_expression . (_) @receiver (identifier) @callee .)]
  (value_arguments (value_argument . (identifier) @keyword "=")))
