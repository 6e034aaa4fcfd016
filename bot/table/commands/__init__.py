"""Every command, described once. Discord, the terminal and `/help` are built from these."""
