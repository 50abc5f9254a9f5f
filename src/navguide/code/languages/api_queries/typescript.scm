; In addition to javascript.scm.
(enum_assignment name: (_) @name value: (_) @value) @constant
(required_parameter pattern: (identifier) @parameter)
(optional_parameter pattern: (identifier) @parameter)
(variable_declarator name: (identifier) @name value: (as_expression . (_) @value)) @variable
