"""The registry of diagnostic codes. Each code has one file, `TOPIC/CODE.toml`, in this package."""
