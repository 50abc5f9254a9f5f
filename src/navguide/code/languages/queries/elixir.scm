(comment) @comment
(call
  target: (identifier) @_callee (#any-of? @_callee "defmodule" "defprotocol")
  (arguments . (alias) @name)) @module
(call
  target: (identifier) @_callee
  (#any-of? @_callee "def" "defp" "defmacro" "defmacrop" "defguard" "defdelegate")
  (arguments .
    [
      (identifier) @name
      (call target: (identifier) @name)
      (binary_operator left: (call target: (identifier) @name))
    ])) @function
(call
  target: (identifier) @_callee (#any-of? @_callee "alias" "import" "use" "require")
  (arguments . [(alias) (dot)] @import))
