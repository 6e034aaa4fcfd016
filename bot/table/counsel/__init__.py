"""Help that changes no game: hints, the sandbox, and a measure of luck."""
