(assignment_statement
  (variable_list . name: [(identifier) @name (dot_index_expression table: (_) @owner field: (_) @name)] .)
  (expression_list . value: (_) @value .)) @variable
(parameters name: (_) @parameter)
