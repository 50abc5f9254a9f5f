(val_definition pattern: (identifier) @name value: (_) @value) @variable
(parameter name: (_) @parameter)
(class_parameter name: (_) @parameter)
(call_expression
  function: [(identifier) @callee (field_expression value: (_) @receiver field: (_) @callee)]
  arguments: (arguments (assignment_expression left: (identifier) @keyword)))
