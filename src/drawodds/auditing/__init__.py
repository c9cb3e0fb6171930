"""Tests of whether recorded deals look like fair shuffles. A deal is the unit in every one."""
