"""Exact answers. `route.py` chooses among the fold, the listing and the steps."""
