(field_declaration declarator: (variable_declarator name: (_) @name value: (_) @value) @variable)
(constant_declaration declarator: (variable_declarator name: (_) @name value: (_) @value) @constant)
(formal_parameter name: (_) @parameter)
(spread_parameter (variable_declarator name: (_) @parameter))
