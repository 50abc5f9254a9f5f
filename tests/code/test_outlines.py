from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navguide.code.extraction import outline
from navguide.code.imports import ImportResolver
from navguide.code.languages import language_of

SOURCES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).parent.glob("sources/*.txt"))
}
assert SOURCES


@pytest.mark.parametrize("name", SOURCES)
def test_outline(name, snapshot):
    text = SOURCES[name]
    found = outline(text, language_of(name))
    assert [
        found.summary,
        " ".join(found.imports),
        *(text[start:end] for start, end in found.comments),
        *(
            f"{d.first_line}/{d.line}-{d.end_line} {d.visibility} {d.kind} {d.name}: {d.signature}"
            for d in found.declarations
        ),
    ] == snapshot


@given(st.sampled_from(sorted(SOURCES)), st.integers(0, 300), st.text(max_size=5))
def test_broken_source_never_raises(name, cut, junk):
    text = SOURCES[name][:cut] + junk + SOURCES[name][cut + 7 :]
    found = outline(text, language_of(name))
    assert all(each.first_line <= each.line <= each.end_line for each in found.declarations)


FILES = """src/pkg/__init__.py src/pkg/a.py src/pkg/sub/__init__.py src/pkg/sub/b.py web/x.ts
web/lib/index.js go.mod store/db.go store/db_test.go Cargo.toml src/lib.rs src/net.rs src/net/tcp.rs
java/mill/X.java inc/x.h
src/Http/Client.php lib/my_app/http_pool.ex lua/shop/init.lua bin/lib.sh
Core/A.cs web/tsconfig.json"""
MANIFESTS = {"go.mod": b"module example.test/m\n", "Cargo.toml": b'[package]\nname = "my-crate"\n'}
MANIFESTS["Core/A.cs"] = b"namespace Shop.Core;"
MANIFESTS["web/tsconfig.json"] = b'{"compilerOptions": {"paths": {"#/*": ["./lib/*"], }}} // Ours'


@pytest.mark.parametrize(
    ("path", "written", "expected"),
    [
        ("tests/t.py", "pkg.sub.b.name", "src/pkg/sub/b.py"),
        ("src/pkg/sub/b.py", "..a", "src/pkg/a.py"),
        ("src/pkg/a.py", ".name", "src/pkg/__init__.py"),
        ("src/pkg/a.py", "sub", ""),
        ("web/lib/index.js", "../x.js", "web/x.ts"),
        ("web/x.ts", "./lib", "web/lib/index.js"),
        ("web/x.ts", "lib", ""),
        ("main.go", "example.test/m/store", "store/db.go"),
        ("src/lib.rs", "net", "src/net.rs"),
        ("src/lib.rs", "std::io", ""),
        ("src/net/tcp.rs", "super::Addr", "src/net.rs"),
        ("src/net.rs", "crate::net::tcp::Stream", "src/net/tcp.rs"),
        ("tests/t.rs", "my_crate::Thing", "src/lib.rs"),
        ("A.java", "mill.X", "java/mill/X.java"),
        ("a.c", "x.h", "inc/x.h"),
        ("a.php", "App\\Http\\Client", "src/Http/Client.php"),
        ("a.ex", "MyApp.HTTPPool", "lib/my_app/http_pool.ex"),
        ("a.lua", "shop", "lua/shop/init.lua"),
        ("bin/a.sh", "$HERE/lib.sh", "bin/lib.sh"),
        ("B.cs", "Shop.Core", "Core/A.cs"),
        ("web/x.ts", "#/index", "web/lib/index.js"),
    ],
)
def test_imports(path, written, expected):
    assert ImportResolver(FILES.split(), MANIFESTS.get).resolve(path, [written]) == expected.split()
