"""The one door to Numba: its decorators, their cache, and vector instructions."""
