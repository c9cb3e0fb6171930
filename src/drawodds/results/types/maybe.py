"""The type of a field that is None only after a call that it does not apply to.

`play` of 14 tiles has `discards`, and of 13 it has none. The caller knows which they asked, so
their type checker should allow both `discards[0]` and `discards is None`, and `X | Any` does that.
A field whose None the caller cannot foresee, such as a lost hand's `distance`, stays `X | None`.

Our own code handles every kind of call, so pyproject.toml has mypy read this as a plain None.
"""

from typing import Any, Final, TypeAlias

CHECKED_AS_A_LIBRARY: Final = True

if CHECKED_AS_A_LIBRARY:
    MaybeNone: TypeAlias = Any
else:
    MaybeNone = type(None)  # type: ignore[misc, assignment, unused-ignore]
