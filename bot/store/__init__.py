"""SQLite: the schema, its migrations and all SQL."""
