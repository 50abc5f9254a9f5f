(field_declaration (variable_declaration (variable_declarator name: (_) @name (_) @value) @variable))
(parameter name: (_) @parameter)
(parameter_list name: (_) @parameter)
(invocation_expression
  function: [(identifier) @callee (member_access_expression expression: (_) @receiver name: (_) @callee)]
  arguments: (argument_list (argument name: (_) @keyword)))
(object_creation_expression type: (identifier) @callee arguments: (argument_list (argument name: (_) @keyword)))
