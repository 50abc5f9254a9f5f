[(opener) (closer)] @tag

(attribute) @attribute

[(true) (false)] @constant.builtin

(bullet) @punctuation.special

(placeholder) @keyword

(path) @string.special.path

((path) @type
  (#match? @type "/[\"`]?$"))

(choice_list ["[" "]"] @punctuation.bracket)

(choice_list "," @punctuation.delimiter)

(option) @constant

(escape) @string.escape

(comment) @comment

(foreign_comment) @comment.error
