"""The public functions: load, check, and choose an engine."""

from drawodds.api.chances import odds, simulate
from drawodds.api.deal import deal
from drawodds.api.play import play

__all__ = ["deal", "odds", "play", "simulate"]
