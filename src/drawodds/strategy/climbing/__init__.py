"""Best play in a climbing game, whichever its cards and kinds of play."""
