import gc
from itertools import count

import navguide
from tests.benchmarks.measure import compare, fill, in_turns, timed
from tests.servers.lsp_client import Editor


def run(scratch):
    gc.freeze()
    keystrokes(fill(scratch.sub("small"), 10, 19), "200 lines", 3)
    keystrokes(fill(scratch.sub("large"), 50, 99), "5,000 lines", 50)


def keystrokes(folder, label, target_ms):
    """From sending the change to receiving its diagnostics, through the real server process."""
    text, numbers = folder.read(), count()
    files = navguide.DiskSnapshot
    with Editor(folder) as editor:
        editor.type(text).diagnostics()
        letter, full = in_turns(
            timed(
                lambda: editor.type(text.replace("_5_5.py", f"_{next(numbers)}.p")).diagnostics()
            ),
            timed(lambda: navguide.verify(navguide.parse(text).guide, files(folder.path))),
            rounds=21,
        )
        (enter,) = in_turns(
            timed(lambda: editor.type("\n" * next(numbers) + text).diagnostics()), rounds=21
        )
    compare(f"a letter, {label} (target {target_ms} ms) / full parse and verify", letter, full)
    compare(f"a new line above all, {label} / full parse and verify", enter, full)
