(comment) @comment
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @class
(method_definition name: (_) @name) @method
(variable_declarator name: (identifier) @name) @variable
(export_statement value: [(function_expression) (arrow_function) (class)] @function)
(expression_statement
  (assignment_expression
    left: (member_expression property: (_) @name)
    right: [(function_expression) (arrow_function)]) @function)
(import_statement source: (string (string_fragment) @import))
(export_statement source: (string (string_fragment) @import))
(call_expression function: (import) arguments: (arguments . (string (string_fragment) @import)))
(call_expression
  function: (identifier) @_callee (#eq? @_callee "require")
  arguments: (arguments . (string (string_fragment) @import)))
