"""Declares the C extension, which pyproject.toml has no stable way to do."""

from glob import glob

from setuptools import Extension, setup

binding = Extension(
    "tree_sitter_navguide._binding",
    sources=["bindings/python/binding.c", "src/parser.c"],
    include_dirs=["src"],
    depends=glob("src/tree_sitter/*.h"),  # This also puts the headers into a source archive.
)
setup(ext_modules=[binding])
