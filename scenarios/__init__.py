"""Scenario files and board data, their schemas and loaders."""
