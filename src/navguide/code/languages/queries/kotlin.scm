[(line_comment) (block_comment)] @comment
(class_declaration name: (_) @name) @class
(object_declaration name: (_) @name) @class
(function_declaration name: (_) @name) @function
(type_alias (identifier) @name) @type
(source_file (property_declaration (variable_declaration . (identifier) @name)) @variable)
(import (qualified_identifier) @import)
