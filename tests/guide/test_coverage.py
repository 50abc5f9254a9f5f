def test_coverage(folder):
    folder.add("src/a", "src/b", "src/sub/c", "src/sub/d", "docs/x/1", "docs/2", "big/1", "big/2")
    folder.add("junk.log").write(".gitignore", "*.log\n")
    folder.guide("- src/", "  - a", "  - sub/c", "  - ...", "- docs/", "- .gitignore")
    figures = folder.json("coverage", "-e", "*.md")
    assert figures.pop("tokens") == -(-len(folder.read()) // 4)
    assert figures == {
        "diagnostics": [],
        "files": 9,
        "covered": 5,
        "percent": 500 / 9,
        "named": 3,
        "in_leaf_directories": 2,
        "under_placeholders": 1,
        "left_out": [{"path": "big/", "files": 2}, {"path": "src/sub/d", "files": 1}],
    }
    assert folder.ok("coverage", "--fail-under", "50").startswith("50% covered: 5 of 10 files")
    assert folder.faults("coverage", "--fail-under", "50.1") == ["-:low-coverage"]
