(unary_operator operator: "@" operand: (call target: (identifier) @name (arguments . (_) @value .))) @constant
(call
  target: (identifier) @_callee (#any-of? @_callee "def" "defp" "defmacro" "defmacrop" "defdelegate")
  (arguments .
    [
      (call (arguments [(identifier) @parameter (binary_operator (identifier) @parameter)]))
      (binary_operator left: (call (arguments [(identifier) @parameter (binary_operator (identifier) @parameter)])))
    ]))
(arguments (keywords) @body)
