"""Why a move is good, what the enemy threatens, and what each roll was expected to do."""
