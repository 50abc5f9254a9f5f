"""Lines and documents near the edge of the format."""

from hypothesis import strategies as st

from tests.support import CLOSER, OPENER


def run_of(*atoms, most=6, least=0):
    return st.lists(st.sampled_from(atoms), min_size=least, max_size=most).map("".join)


def joined(*parts):
    return st.tuples(*(st.just(p) if isinstance(p, str) else p for p in parts)).map("".join)


ATOMS = [*'ab./ ,#[]"`\\\t\xa0-…é\x01\x85', "..", "...", "//", "<-", "#/", "\\ ", "\\/", "\\."]
noise = run_of(*ATOMS, most=9)
name = run_of("a", "b.py", "é", "x y", "\\#", "[id]", "a,b", ".x", "d/e", "\\ ", least=1, most=3)
quoted = joined('"', run_of("a", " ", "#", ",", "]", '\\"', "\\\\", "...", "/b", least=1), '"')
option = run_of("a", ".h", " ", "\\,", "\\n", "[x y]", "/", most=3) | quoted
choices = joined("[", st.lists(option, min_size=1, max_size=3).map(",".join), "]")
path = name | quoted | joined("`", noise, "`") | joined(name, choices, name | st.just(""))
comment = st.just("") | joined(run_of(" ", "\t", most=2), "#", noise)
item = joined(
    st.sampled_from(["- ", "* ", "+\t", "-\xa0 "]),
    joined(path, st.sampled_from(["", "/", "/"])) | st.sampled_from(["...", "…"]),
    comment,
)


@st.composite
def mutated(draw, texts):
    text = draw(texts)
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(run_of(*ATOMS, most=2)) + text[start + draw(st.integers(0, 2)) :]


lines = item | mutated(item) | joined("- ", noise)
indents = st.sampled_from(["", "", "  ", "  ", "    ", "\t", " "])
body = st.lists(joined(indents, st.sampled_from(["- d/", "- [a,b]/", "- f", "- ..."])), max_size=5)
openers = st.sampled_from(
    [OPENER, OPENER, f" {OPENER.upper()} "]
    + [OPENER.replace(">", tail) for tail in (" ignore=true>", " IGNORE = 'false' >", " x>")]
)
prose = st.lists(
    st.sampled_from(
        ["", "text", "```", "````md", "~~~", "     ```", "- ```", "``` a`b", OPENER, CLOSER]
        + [f"{OPENER} is a tag", f"{CLOSER} too", f"see {OPENER}", f"```\n{OPENER}\n{CLOSER}\n```"]
    ),
    max_size=2,
)


@st.composite
def documents(draw):
    opener = draw(st.one_of(openers, openers, mutated(openers)))
    inside = draw(st.one_of(body, body, prose))
    parts = [*draw(prose), opener, *inside, CLOSER, *draw(prose)]
    end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    return draw(st.sampled_from(["", "\ufeff"])) + end.join(parts)
