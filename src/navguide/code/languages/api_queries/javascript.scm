(variable_declarator name: (identifier) @name value: (_) @value) @variable
(class_body (_ (property_identifier) @name value: (_) @value) @variable)
(pair key: (property_identifier) @name value: [(arrow_function) (function_expression)]) @function
(formal_parameters (_) @parameter)
(rest_pattern (identifier) @parameter)
(assignment_pattern left: (identifier) @parameter)
(arrow_function parameter: (_) @parameter)
; The keys of an object that a function takes apart serve as its keywords.
(shorthand_property_identifier_pattern) @key
(pair_pattern key: (_) @key)
(object_pattern (rest_pattern) @any_keyword)
(export_specifier (identifier) @export .)
(namespace_export (identifier) @export)
(export_statement declaration: (_ (variable_declarator name: (object_pattern (_) @export))))
(export_statement "*" source: (string (string_fragment) @export_all))
(assignment_expression
  left: (_) @_callee (#eq? @_callee "module.exports")
  right: [
    (object [(shorthand_property_identifier) @export (pair key: (_) @export) (spread_element) @export_any])
    (call_expression) @export_any
  ])
(assignment_expression
  left: (member_expression object: (_) @_callee property: (_) @export)
  (#any-of? @_callee "exports" "module.exports"))
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @member)))
  source: (string (string_fragment) @from))
(variable_declarator
  name: (object_pattern (shorthand_property_identifier_pattern) @member)
  value: (call_expression
    function: (identifier) @_callee (#eq? @_callee "require")
    arguments: (arguments . (string (string_fragment) @from))))
(call_expression
  function: [(identifier) @callee (member_expression object: (_) @receiver property: (_) @callee)]
  arguments: (arguments (object [(pair key: (property_identifier) @keyword) (shorthand_property_identifier) @keyword])))
(new_expression
  constructor: (identifier) @callee
  arguments: (arguments (object [(pair key: (property_identifier) @keyword) (shorthand_property_identifier) @keyword])))
