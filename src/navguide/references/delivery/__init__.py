"""Whether instructions reach their agent. Each check is one module, and gives only warnings."""
