(comment) @comment
(function_definition name: (_) @name) @function
(command
  name: (command_name) @_callee (#any-of? @_callee "source" ".")
  . argument: (_) @import)
