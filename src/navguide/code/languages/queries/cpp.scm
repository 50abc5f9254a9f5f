; In addition to c.scm.
(class_specifier name: (_) @name body: (_)) @class
(namespace_definition name: (_) @name) @module
(alias_declaration name: (_) @name) @type
(field_declaration declarator: [(function_declarator) (pointer_declarator declarator: (function_declarator))] @name) @method
