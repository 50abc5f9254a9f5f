; extends

; For the Markdown grammar: a guide is an HTML block, or the content of a code fence.
(([(html_block) (code_fence_content)] @injection.content)
  (#match? @injection.content "^ *[<]agentic-navigation-guide")
  (#set! injection.language "navguide")
  (#set! injection.include-children))
