"""What a battle is made of: its scenario, state, actions and events."""
