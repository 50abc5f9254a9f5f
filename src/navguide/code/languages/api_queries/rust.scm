(const_item name: (_) @name value: (_) @value) @constant
(static_item name: (_) @name value: (_) @value) @variable
(parameter pattern: (identifier) @parameter)
(use_declaration (visibility_modifier) argument: (_) @exported_import)
(mod_item name: (_) @export)
