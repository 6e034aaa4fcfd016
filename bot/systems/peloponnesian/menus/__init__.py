"""The private panel: what is asked, and each answer as something to tap."""
