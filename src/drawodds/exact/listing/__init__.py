"""Exact answers by listing every deal, as counts of classes, and running the column program.

`plan.plan_listing` says what that would cost, with no Numba. `run.run_listing` does it.
"""
