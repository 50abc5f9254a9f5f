"""Reads manifests, lock files and toolchain files. Each ecosystem is one module."""
