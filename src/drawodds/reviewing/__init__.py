"""Reviewing a riichi game: each discard of one player, and their luck."""
