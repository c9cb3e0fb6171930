"""What to play in a climbing game, with the other hands open or hidden."""
