"""One reader for each format of document. Each gives fragments, which have no format."""
