(comment) @comment
(function_declaration name: (_) @name) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @method
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(const_spec . name: (_) @name) @constant
(var_spec . name: (_) @name) @variable
(import_spec path: (_) @import)
