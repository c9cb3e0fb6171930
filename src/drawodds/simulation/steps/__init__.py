"""Steps on a column of deals at once, each deal with a deck of its own."""
