"""Simulation: real deals, many side by side, in blocks that any thread or worker can run."""
