"""Pure rules engines: no I/O, clock, global randomness, Discord or Pillow."""
