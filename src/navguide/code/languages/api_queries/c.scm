(preproc_def name: (_) @name value: (_) @value) @constant
(init_declarator declarator: (_) @name value: (_) @value) @variable
(parameter_declaration declarator: (_) @parameter)
