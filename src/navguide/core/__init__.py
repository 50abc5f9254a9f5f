"""What every feature shares: diagnostics, snapshots, ignore rules, git and safe writes."""
