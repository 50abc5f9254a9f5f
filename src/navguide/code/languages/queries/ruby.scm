(comment) @comment
(module name: (_) @name) @module
(class name: (_) @name) @class
(method name: (_) @name) @function
(singleton_method name: (_) @name) @function
(call
  method: (identifier) @_callee (#any-of? @_callee "require" "require_relative")
  arguments: (argument_list . (string (string_content) @import)))
