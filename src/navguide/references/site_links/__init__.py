"""How documentation sites resolve links. Their settings are read as data, and never run."""
