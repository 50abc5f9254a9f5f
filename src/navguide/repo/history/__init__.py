"""What git knows of where files went: in commits, in the index, and in the working tree."""
