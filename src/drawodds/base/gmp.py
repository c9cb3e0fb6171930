"""The one door to GMP, which the static site replaces with Python's own numbers."""

from gmpy2 import mpq, mpz

__all__ = ["mpq", "mpz"]
