; In addition to c.scm.
(field_declaration declarator: (field_identifier) @name default_value: (_) @value) @variable
(optional_parameter_declaration declarator: (_) @parameter)
