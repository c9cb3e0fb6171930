"""Exact answers by folding over the classes of cards. `exact.count_deals` is the way in."""
