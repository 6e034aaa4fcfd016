"""What goes on with nobody asking: computer players, reminders, clocks and care of old games."""
