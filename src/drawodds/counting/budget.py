from drawodds.base.budget import WORK, Budget

__all__ = ["WORK", "Budget"]
