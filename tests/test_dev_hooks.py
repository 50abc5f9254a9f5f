import json
import shutil
import sys
import sysconfig

from tests.support import CHECKOUT, posix_only


@posix_only
def test_an_edited_file_is_formatted_only_where_ruff_is_installed(folder):
    folder.write("scripts/hook.py", (CHECKOUT / "scripts/format_edited.py").read_bytes())
    folder.write("a.py", "x=undefined\n")
    payload = json.dumps({"tool_input": {"file_path": str(folder / "a.py")}})

    def outcome():
        done = folder.call(sys.executable, "scripts/hook.py", input=payload)
        return done.returncode, folder.read("a.py")

    assert outcome() == (0, "x=undefined\n")
    folder.add(f".venv/bin/ruff -> {shutil.which('ruff', path=sysconfig.get_path('scripts'))}")
    assert outcome() == (2, "x = undefined\n")
