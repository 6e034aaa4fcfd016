"""What is stamped on the pictures: towns, names, arrows, stacks, tags, dice and panels."""
