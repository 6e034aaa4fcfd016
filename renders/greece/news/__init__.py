"""What a run of events leaves to be marked on the map."""
