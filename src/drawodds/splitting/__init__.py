"""A hand of a climbing game as its fewest plays, and how strong it is."""
