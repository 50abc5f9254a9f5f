(const_element . (name) @name (_) @value) @constant
(formal_parameters (_ name: (variable_name (name) @parameter)))
(variadic_parameter) @any_keyword
(function_call_expression function: (name) @callee arguments: (arguments (argument name: (_) @keyword)))
(member_call_expression object: (_) @receiver name: (_) @callee arguments: (arguments (argument name: (_) @keyword)))
(scoped_call_expression scope: (_) @receiver name: (_) @callee arguments: (arguments (argument name: (_) @keyword)))
(object_creation_expression (name) @callee (arguments (argument name: (_) @keyword)))
