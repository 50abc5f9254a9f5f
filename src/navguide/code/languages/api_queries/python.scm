(assignment left: (identifier) @name right: (_) @value) @variable
(assignment left: (identifier) @name !right) @variable
(parameters (identifier) @parameter)
(typed_parameter . (identifier) @parameter)
(default_parameter name: (identifier) @parameter)
(typed_default_parameter name: (identifier) @parameter)
(dictionary_splat_pattern) @any_keyword
(function_definition body: (block . (expression_statement (ellipsis)) @stub .))
; Whatever a module imports can be imported from it.
(import_from_statement name: (dotted_name) @export)
(import_statement name: (dotted_name . (identifier) @export))
(aliased_import alias: (_) @export)
(pattern_list (identifier) @export)
(import_from_statement module_name: (_) @export_all (wildcard_import))
(module (function_definition name: (_) @export_any (#eq? @export_any "__getattr__")))
(call
  function: [(identifier) @callee (attribute object: (_) @receiver attribute: (_) @callee)]
  arguments: (argument_list (keyword_argument name: (_) @keyword)))
