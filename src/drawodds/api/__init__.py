"""The public functions: load, check, and choose an engine."""

from drawodds.api.audit import audit
from drawodds.api.deal import deal
from drawodds.api.odds import odds
from drawodds.api.play import play
from drawodds.api.simulate import simulate

__all__ = ["audit", "deal", "odds", "play", "simulate"]
