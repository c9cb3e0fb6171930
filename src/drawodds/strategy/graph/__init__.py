"""The values of a graph of draws and discards, whatever game it came from."""
