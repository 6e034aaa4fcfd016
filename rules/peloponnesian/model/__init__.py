"""What a war is made of: its scenario, state, actions and events."""
