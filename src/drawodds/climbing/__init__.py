"""Climbing games, such as Dou Dizhu: their plays, and splitting a hand into them."""
