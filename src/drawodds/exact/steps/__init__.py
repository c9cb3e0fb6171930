"""Exact answers after steps, and the best choices in them. `graph.Graph` is the way in."""
