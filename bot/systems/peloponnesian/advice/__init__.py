"""What a player is offered first: objectives, troops and an opening move."""
