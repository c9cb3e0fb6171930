"""Exact answers after steps, and the best choices in them. `graph.StepGraph` is the way in."""
