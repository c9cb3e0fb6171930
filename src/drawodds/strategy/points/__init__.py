"""Best play for points, in a scored game."""
