"""Discord: commands, components and posting."""
