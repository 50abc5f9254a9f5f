"""From a document's text to the guide's model."""
