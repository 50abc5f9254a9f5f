// The block of a navigation guide, from marker to marker. ../guide.peg is the normative definition.
//
// A block is well formed if its tree has no ERROR, MISSING or `foreign_comment` node. It is valid
// if it then passes the nesting and expansion passes that guide.peg describes.

/// <reference types="tree-sitter-cli/dsl" />

const BLANK = "[ \\t\\u00a0]";
const REST = "[^\\r\\n]*";
const ORDINARY = '[^ \\t\\u00a0\\r\\n#"\\\\\\[\\],/]';
const pattern = (source) => new RegExp(source);
const anyCase = (source) => new RegExp(source, "i");

export default grammar({
  name: "navguide",

  // Blanks and line ends mean something everywhere.
  extras: () => [],

  // Only a comma or a quote, which may come late, tells a choice list from brackets in a name.
  conflicts: ($) => [
    [$._in_name_group, $._in_option],
    [$._in_option, $.name_group],
  ],

  rules: {
    // Markdown's HTML block runs on to the next empty line, so prose may follow the closer.
    block: ($) =>
      seq(
        choice(
          seq($.opener, $._line_end, repeat1($.item)),
          seq(alias($._ignoring_opener, $.opener), $._line_end, repeat($._prose_line)),
        ),
        $.closer,
        repeat(seq($._line_end, optional($.prose))),
      ),

    opener: ($) => seq($._open_tag, optional(seq($._ignore_is, $.false)), $._tag_end),
    _ignoring_opener: ($) => seq($._open_tag, $._ignore_is, $.true, $._tag_end),
    closer: () => anyCase(`${BLANK}*</agentic-navigation-guide${BLANK}*>${BLANK}*`),
    _open_tag: () => anyCase(`${BLANK}*<agentic-navigation-guide`),
    _ignore_is: ($) => alias(anyCase(`${BLANK}+ignore${BLANK}*=${BLANK}*`), $.attribute),
    true: () => anyCase(`true|"true"|'true'`),
    false: () => anyCase(`false|"false"|'false'`),
    _tag_end: () => pattern(`${BLANK}*>`),

    item: ($) =>
      seq(
        optional(alias($._gap, $.indent)),
        $.bullet,
        $._gap,
        choice($.placeholder, $.path),
        optional(choice($.foreign_comment, $.comment)),
        $._line_end,
      ),
    bullet: () => /[-*+]/,
    placeholder: ($) => $._ellipsis,

    // A remark in another notation is refused, and not read as part of a name.
    foreign_comment: () =>
      pattern(`(\\\\?/${BLANK}+[^ \\t\\u00a0#\\r\\n]|${BLANK}+(//|<-)|#/)${REST}`),
    comment: () => pattern(`${BLANK}*#${REST}`),

    path: ($) =>
      choice(
        seq(choice($.quoted, $.backticked), optional("/")),
        seq($._name_start, optional($._name_rest)),
        seq($._ellipsis, $._name_rest),
        $._from_choice_list,
      ),
    _name_start: ($) => choice($._first_word, "/", ",", $.escape, $.name_group),
    _name_rest: ($) =>
      choice(seq(repeat1($._name_part), optional($._from_choice_list)), $._from_choice_list),
    _from_choice_list: ($) => seq($.choice_list, repeat($._name_part)),
    _name_part: ($) => choice($._word, $._gap, "/", ",", $.escape, $.name_group),

    quoted: () => /"([^"\\\r\n]|\\["\\])*"/,
    backticked: () => /`[^`\r\n]*`/,
    escape: () => /\\[ -/:-@\[-`{-~]/,

    // As in `[id].tsx`.
    name_group: ($) => seq("[", repeat($._in_name_group), "]"),
    _in_name_group: ($) => choice($._word, $._gap, "/", $.escape, $.name_group),

    choice_list: ($) =>
      seq(
        "[",
        choice(
          seq(optional($.option), repeat1(seq(",", optional($.option)))),
          alias($._quoted_option, $.option),
        ),
        "]",
      ),
    option: ($) => choice(repeat1($._in_option), $._quoted_option),
    _quoted_option: ($) =>
      seq(optional($._gap), alias(/"([^"\\\r\n]|\\[^\r\n])*"/, $.quoted), optional($._gap)),
    _in_option: ($) =>
      choice(
        $._word,
        $._gap,
        "/",
        $.escape,
        alias(/\\[^\r\n -/:-@\[-`{-~]/, $.escape),
        $._like_a_remark,
        seq("[", repeat($._in_option), "]"),
      ),
    _like_a_remark: () => pattern(`\\\\?/${BLANK}+|${BLANK}+(//|<-)`),

    _ellipsis: () => choice("...", "…"),
    _first_word: () => pattern(`${ORDINARY.replace("#", "#`")}${ORDINARY}*`),
    _word: () => pattern(`${ORDINARY}+`),
    _gap: () => pattern(`${BLANK}+`),
    _line_end: () => pattern(`${BLANK}*(\\r\\n|\\r|\\n)`),
    _prose_line: ($) => seq(optional($.prose), $._line_end),
    prose: () => /[^\r\n]+/,
  },
});
