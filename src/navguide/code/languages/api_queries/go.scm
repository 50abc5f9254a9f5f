(const_spec . name: (_) @name value: (_) @value) @constant
(var_spec . name: (_) @name value: (_) @value) @variable
(method_elem name: (_) @name) @method
(parameter_declaration (identifier) @parameter)
(variadic_parameter_declaration name: (_) @parameter)
