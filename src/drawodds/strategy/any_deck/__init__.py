"""Optimal play on any deck, by a search of every state."""
