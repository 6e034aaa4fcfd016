"""Waiting for people: their hours, their pings and their turn clocks."""
