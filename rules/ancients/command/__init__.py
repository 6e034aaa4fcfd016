"""What a command card lets a side do."""
