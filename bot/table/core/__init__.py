"""What every request stands on: games, seats, steps, dice, clocks and the log."""
