"""The Peloponnesian War: operations, battles, sieges and rebellions on a map of Greece."""
