"""Exact chances in words: of each fight, and in answer to `/odds`."""
