"""Mahjong itself: its tiles and winning rules. Nothing here needs Numba."""
