(assignment left: (constant) @name right: (_) @value) @constant
(method_parameters [(identifier) @parameter (_ name: (_) @parameter)])
[(hash_splat_parameter) (forward_parameter) (optional_parameter value: (hash))] @any_keyword
(call !receiver method: (_) @callee arguments: (argument_list (pair key: (hash_key_symbol) @keyword)))
(call
  receiver: (_) @receiver
  method: (_) @callee (#not-eq? @callee "new")
  arguments: (argument_list (pair key: (hash_key_symbol) @keyword)))
(call
  receiver: [(constant) @callee (scope_resolution name: (_) @callee)]
  method: (_) @_callee (#eq? @_callee "new")
  arguments: (argument_list (pair key: (hash_key_symbol) @keyword)))
