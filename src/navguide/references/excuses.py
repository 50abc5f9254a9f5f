"""Every reason why a reference that does not resolve is no fault. The first that applies counts.

Each excuse has a case in `tests/references/cases/excuses/`, which fails without it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from navguide.references.started_scripts import (
    is_made_by_a_step,
    is_tested_first,
    working_directories,
)

if TYPE_CHECKING:
    from navguide.references.kinds.base import Kind


class Excuse(NamedTuple):
    name: str
    sentence: str
    """For `--verbose`. "It" is the reference."""
    kinds: tuple[str, ...]
    """The names of the kinds that it applies to. Empty for all kinds."""
    when: Literal["always", "proven", "unproven"]
    """Whether history must show that the reference once resolved, or must not."""
    test: Callable[[Any], object]
    """It gets the reference as an instance of its kind."""
    excuses_certain: bool = False
    """Whether it also excuses what cannot be anything but a reference, such as a link."""
    is_reference: bool = True
    """False if the text is no reference at all. It is then neither counted nor shown."""
    holds_when_strict: bool = True
    """False if `scan` reports the reference all the same."""


_ALL = ()
_PATHS = ("path", "link", "import", "module", "variable path", "go package", "url")
_IN_COMMANDS = ("member", "flag", "subcommand", "variable")
_API_CLAIMS = ("location", "test id", "module member", "parameter", "value", "invented api")
_IN_SENTENCES = (
    *(*_PATHS, "glob", "section", "task", "symbol", "comment"),
    *(*_IN_COMMANDS, *_API_CLAIMS),
)
_ROW = "tree row"

EXCUSES = [
    Excuse(
        "plain-word",
        "nothing shows that it is meant as a reference",
        _ALL,
        "unproven",
        lambda it: not it.is_claim,
        is_reference=False,
    ),
    Excuse(
        "allowed",
        "an `allow` comment accepts it",
        _ALL,
        "always",
        lambda it: not it.scope.reading.allowed.isdisjoint(it.spellings),
        excuses_certain=True,
    ),
    Excuse(
        "unproven-elsewhere",
        "a page or a settings file may name its reader's files",
        _ALL,
        "unproven",
        lambda it: it.scope.group in ("page", "settings"),
        holds_when_strict=False,
    ),
    Excuse(
        "record-of-the-past",
        "it stands in a changelog",
        _ALL,
        "always",
        lambda it: it.wording.is_in_record_of_the_past,
        excuses_certain=True,
    ),
    Excuse(
        "working-note",
        "it stands in a dated note, or in a plan whose steps were ticked off",
        _ALL,
        "always",
        lambda it: it.scope.is_working_note,
        holds_when_strict=False,
    ),
    # The checkout cannot show whether the target is there.
    Excuse(
        "outside-root",
        "it lies outside the root",
        (*_PATHS, "task", _ROW),
        "unproven",
        lambda it: it.lies_outside,
        excuses_certain=True,
    ),
    Excuse(
        "out-of-sight",
        "git ignores it, or this checkout cannot show it",
        _ALL,
        "always",
        lambda it: it.is_out_of_sight,
        excuses_certain=True,
    ),
    Excuse(
        "unseen-directory",
        "its command runs in a directory that is not here",
        _ALL,
        "always",
        lambda it: (
            it.reference.context.run_by and not working_directories(it.reference.context, it.scope)
        ),
        excuses_certain=True,
    ),
    Excuse(
        "end-of-another-path",
        "a command cannot mean a file by the end of its path",
        ("path",),
        "proven",
        lambda path: path.reference.context.run_by and path.meaning.base is None,
    ),
    Excuse(
        "made-by-a-step",
        "another step writes or fetches it",
        _ALL,
        "always",
        lambda it: is_made_by_a_step(it.reference, it.scope),
        excuses_certain=True,
    ),
    Excuse(
        "built-or-installed",
        "a build or a package manager brings it",
        ("script",),
        "always",
        lambda script: script.is_built_or_installed,
        excuses_certain=True,
    ),
    Excuse(
        "tested-first",
        "the script first asks whether it exists",
        _ALL,
        "always",
        lambda it: is_tested_first(it.reference, it.scope) and not it.was_renamed,
        excuses_certain=True,
    ),
    Excuse(
        "included-text",
        "its document includes text from elsewhere",
        ("anchor", "label"),
        "always",
        lambda it: it.may_be_included,
        excuses_certain=True,
    ),
    Excuse(
        "site-address",
        "only the built site can show where it leads",
        ("link",),
        "unproven",
        lambda link: link.on_site and link.on_site.is_address,
        excuses_certain=True,
    ),
    Excuse(
        "other-manual",
        "Sphinx may find the page in another project's manual",
        ("link",),
        "unproven",
        lambda link: link.on_site and link.on_site.may_be_another_project_s,
        excuses_certain=True,
    ),
    Excuse(
        "generated-page",
        "the site's build may make the target",
        ("link",),
        "unproven",
        lambda link: link.on_site and link.on_site.may_be_generated,
        excuses_certain=True,
    ),
    Excuse(
        "redirected",
        "the site redirects this address",
        ("link",),
        "always",
        lambda link: link.on_site and link.on_site.is_redirected,
        excuses_certain=True,
    ),
    Excuse(
        "included-page",
        "it resolves from a page that includes its document",
        ("link",),
        "always",
        lambda link: link.on_site and link.on_site.may_be_included,
        excuses_certain=True,
    ),
    Excuse(
        "site-anchor",
        "the site's build may add this anchor",
        ("anchor",),
        "unproven",
        lambda anchor: anchor.may_be_made_by_site,
        excuses_certain=True,
    ),
    Excuse(
        "contributor-badge",
        "the all-contributors bot wrote it, and it is not meant to lead anywhere",
        ("anchor",),
        "always",
        lambda anchor: anchor.is_contributor_badge,
        excuses_certain=True,
    ),
    Excuse(
        "missing-parent",
        "the directory above it is missing too",
        (_ROW,),
        "always",
        lambda row: row.match.state == "hidden",
    ),
    # The text does not name one thing of this repository.
    Excuse(
        "template",
        "it has a blank for the reader to fill in",
        _ALL,
        "unproven",
        lambda it: it.is_template,
        excuses_certain=True,
    ),
    Excuse(
        "route",
        "it may be a route or a mount point",
        ("path",),
        "always",
        lambda path: path.may_be_a_route,
    ),
    Excuse(
        "unknown-start",
        "this project has no directory that it starts with",
        _PATHS,
        "unproven",
        lambda path: not path.starts_here,
    ),
    Excuse(
        "no-file-name",
        "it does not end in a file's name, and no path is like it",
        _PATHS,
        "unproven",
        lambda path: not path.reads_as_path,
    ),
    Excuse(
        "common-start",
        "it starts with a directory that most projects have",
        _PATHS,
        "unproven",
        lambda path: path.may_be_in_any_project,
    ),
    Excuse(
        "any-project-s-file",
        "it may be any project's file of this name",
        _PATHS,
        "proven",
        lambda path: path.may_name_a_kind_of_file,
    ),
    Excuse(
        "loose-match",
        "history has it only in a place that the document does not name",
        ("path", _ROW),
        "proven",
        lambda it: it.is_matched_loosely,
        holds_when_strict=False,
    ),
    Excuse(
        "reader-s-settings",
        "it may be a hidden file or directory of the reader's own project",
        ("path", "glob", _ROW),
        "always",
        lambda it: it.may_be_reader_s_settings,
        holds_when_strict=False,
    ),
    Excuse(
        "naming-style",
        "it only shows a style of naming, as `camelCase` and `MyPlugin` do",
        ("symbol",),
        "proven",
        lambda symbol: symbol.names_a_style,
    ),
    Excuse(
        "declared-on-page",
        "a sample in the document defines it",
        ("symbol", "task", "parameter"),
        "always",
        lambda it: it.is_declared_on_page and not it.was_renamed,
    ),
    Excuse(
        "demo-symbol",
        "it only ever lived in a demo, a fixture, a test or a workflow",
        ("symbol", "module member", "parameter"),
        "proven",
        lambda symbol: symbol.lived_only_in_a_demo,
    ),
    Excuse(
        "borrowed-name",
        "it only stood in a script, in data or in a string, which also name other programs' things",
        ("symbol",),
        "proven",
        lambda symbol: symbol.scope.group == "page" and symbol.may_be_borrowed,
    ),
    Excuse(
        "reader-s-dependency",
        "a manual names the packages that its reader installs, and the versions that were measured",
        ("dependency", "version"),
        "proven",
        lambda it: it.scope.group == "page",
    ),
    Excuse(
        "knowingly-kept",
        "the commit that removed it also rewrote this text, and left the name in",
        ("path", "symbol"),
        "proven",
        lambda it: not it.scope.is_for_agents and it.is_knowingly_kept,
    ),
    Excuse(
        "built-program",
        "it was a compiled program, which the reader builds",
        ("path",),
        "proven",
        lambda path: path.was_compiled_program,
    ),
    Excuse(
        "planned-page",
        "the text says that the page is still to be written",
        ("link",),
        "unproven",
        lambda link: link.wording.says_planned,
        excuses_certain=True,
    ),
    Excuse(
        "long-gone",
        "it left the code over a year ago, so the page may mean a dependency's or tell of the past",
        ("symbol",),
        "proven",
        lambda symbol: symbol.scope.group == "page" and symbol.is_long_gone,
    ),
    Excuse(
        "user-s-task",
        "a document for people may show a task of their own project",
        ("task",),
        "unproven",
        lambda task: not task.scope.is_for_agents,
    ),
    Excuse(
        "run-elsewhere",
        "the document also runs it in a directory that is not here",
        ("task",),
        "unproven",
        lambda task: task.is_run_elsewhere_on_page,
    ),
    Excuse(
        "transcript",
        "it is a line of a shell's output",
        (_ROW,),
        "always",
        lambda row: row.reference.block.is_transcript,
    ),
    Excuse(
        "made-up-root",
        "its tree's root is absolute, or never existed",
        (_ROW,),
        "unproven",
        lambda row: row.is_in_made_up_tree,
        holds_when_strict=False,
    ),
    Excuse(
        "other-base",
        "it exists if read from another directory",
        (_ROW,),
        "unproven",
        lambda row: row.exists_from_other_base,
    ),
    # The sentence takes the claim back.
    Excuse(
        "said-to-be-gone",
        "the text says that it is gone",
        (*_IN_SENTENCES, _ROW),
        "always",
        lambda it: it.wording.says_gone,
    ),
    Excuse(
        "old-and-new-value",
        "its line also gives the present value",
        ("value",),
        "proven",
        lambda value: value.has_new_value_nearby,
    ),
    Excuse(
        "example",
        "it is an example",
        (*_IN_SENTENCES, "line"),
        "always",
        lambda it: it.wording.gives_example and not it.was_renamed,
    ),
    Excuse(
        "example-tree",
        "its tree is introduced as an example",
        (_ROW,),
        "unproven",
        lambda row: row.is_in_example,
        holds_when_strict=False,
    ),
    Excuse(
        "quotation",
        "it stands in a quotation",
        (*_IN_SENTENCES, "line"),
        "always",
        lambda it: it.wording.is_quotation and not it.was_renamed,
    ),
    Excuse(
        "example-for-agent",
        "it shows an agent what to write",
        ("link", "import"),
        "unproven",
        lambda link: link.scope.is_for_agents and link.wording.gives_example and not link.is_known,
        excuses_certain=True,
    ),
    Excuse(
        "optional",
        "the text says that it need not exist",
        (*_PATHS, "glob", "task", _ROW),
        "always",
        lambda it: (it.wording.says_optional or it.wording.says_planned) and not it.was_renamed,
    ),
    Excuse(
        "denied",
        "the text warns against it",
        _IN_SENTENCES,
        "always",
        lambda it: it.is_denied and not it.was_renamed,
    ),
    Excuse(
        "to-be-created",
        "the text says to create it",
        (*_PATHS, "glob", "task"),
        "always",
        lambda it: it.wording.says_to_create and not it.was_renamed,
    ),
    Excuse(
        "may-be-created",
        "the text speaks of creating something",
        _IN_SENTENCES,
        "unproven",
        lambda it: it.wording.speaks_of_creating,
    ),
    Excuse(
        "someone-else-s",
        "the text speaks of another project",
        (*_PATHS, "glob", "task"),
        "always",
        lambda it: it.wording.names_reader_s_project if it.proof else it.wording.says_foreign,
    ),
    Excuse(
        "command-output",
        "the command may create it",
        ("path",),
        "unproven",
        lambda path: path.reference.form == "argument" and not (path.is_known or path.nearest),
    ),
    Excuse(
        "not-said-to-be-used",
        "the text rejects it, or gives it as an example or a quotation",
        ("version", "dependency"),
        "always",
        lambda it: it.is_denied or it.wording.is_quotation or it.is_given_as_example,
    ),
    Excuse(
        "dated-by-version",
        "the sentence tells what changed, or what was tried, in that version",
        ("version",),
        "always",
        lambda version: version.tells_of_a_change,
    ),
    Excuse(
        "version-in-passing",
        "the sentence does not say that the project uses or needs that version",
        ("version",),
        "always",
        lambda version: version.is_mentioned_in_passing,
    ),
    Excuse(
        "compared-versions",
        "the text names several versions of the package",
        ("version",),
        "always",
        lambda version: version.is_one_of_several,
    ),
    Excuse(
        "open-minimum",
        "it is a minimum, and no manifest asks for more",
        ("version",),
        "proven",
        lambda version: version.is_minimum_that_may_hold,
    ),
    Excuse(
        "said-to-be-dropped",
        "the text says that the package was dropped",
        ("dependency",),
        "proven",
        lambda dependency: dependency.wording.says_gone,
    ),
    Excuse(
        "used-in-another-way",
        "the code, a script or a related package still has the name",
        ("dependency",),
        "proven",
        lambda dependency: dependency.is_used_in_another_way,
    ),
    # The code still knows the name. These tests come late, because they read source files.
    Excuse(
        "symbol-in-directory",
        "its last name is a symbol in that directory",
        ("path",),
        "unproven",
        lambda path: path.ends_in_a_symbol,
    ),
    Excuse(
        "held-by-the-code",
        "the code still has the path as a string",
        ("path", _ROW),
        "always",
        lambda it: it.is_held_by_the_code,
        holds_when_strict=False,
    ),
    Excuse(
        "built-from-parts",
        "the code may build the name from parts",
        ("symbol",),
        "proven",
        lambda symbol: symbol.may_be_built_from_parts,
    ),
    Excuse(
        "passed-on",
        "the program passes arguments that it does not know on to another program",
        ("flag", "subcommand"),
        "proven",
        lambda argument: argument.may_be_passed_on,
    ),
    Excuse(
        "variable-with-prefix",
        "the code may read it through the prefix of its name",
        ("variable",),
        "proven",
        lambda variable: variable.may_be_read_by_prefix,
    ),
    Excuse(
        "dependency-s-variable",
        "a dependency, a common tool or a program that a script starts may read it",
        ("variable",),
        "proven",
        lambda variable: variable.may_be_read_by_a_dependency,
    ),
    Excuse(
        "foreign-tree",
        "its tree does not describe this repository",
        (_ROW,),
        "always",
        lambda row: row.is_in_foreign_tree,
    ),
]


def first_excuse(reference: "Kind[Any]", *, is_strict: bool = False) -> Excuse | None:
    usable = (excuse for excuse in EXCUSES if excuse.holds_when_strict or not is_strict)
    return next((excuse for excuse in usable if _applies(excuse, reference)), None)


def _applies(excuse: Excuse, reference: "Kind[Any]") -> bool:
    if excuse.kinds and reference.name not in excuse.kinds:
        return False
    if excuse.when != "always" and (excuse.when == "proven") != (reference.proof is not None):
        return False
    return (excuse.excuses_certain or not reference.is_certain) and bool(excuse.test(reference))
