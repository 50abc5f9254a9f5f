"""What a check may know of the world: files, ignore rules, names, manifests and history."""
