"""What documents say about the repository: paths, links, globs, tasks and symbols."""
