"""The `drawodds` command. This file imports little, so that Ctrl-C is soon caught."""

import gc
import os
import signal
import sys
from typing import NoReturn

INTERRUPTED = 130  # the exit status after Ctrl-C
_CLOSED_PIPE = 141  # what a shell reports for a process that SIGPIPE ended
_YOUNG_OBJECTS = 50_000  # between collections; Python's usual few would slow every import


def main() -> NoReturn:
    gc.set_threshold(_YOUNG_OBJECTS)
    interrupts = _watch_for_ctrl_c()
    try:
        from drawodds.cli import streams
        from drawodds.cli.commands import run

        streams.prepare()
        try:
            status = run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os._exit(_CLOSED_PIPE)  # a normal exit would flush into the pipe again
    except (OSError, MemoryError) as error:
        from drawodds.base.text import printable

        print(f"drawodds: {printable(str(error)) or 'out of memory'}", file=sys.stderr, flush=True)
        os._exit(1)
    except BaseException as error:
        # An import or a compile that Ctrl-C cuts short may fail with an error of its own.
        if not (interrupts or isinstance(error, KeyboardInterrupt)):
            raise
        _say_interrupted()
        status = INTERRUPTED
    if status == INTERRUPTED and "distributed" not in sys.modules:
        os._exit(status)  # a normal exit would wait for a thread that is still compiling
    gc.freeze()  # so that exiting does not go through every object again
    sys.exit(status)


def _watch_for_ctrl_c() -> list[int]:
    """The list grows with each one."""
    interrupts: list[int] = []

    def interrupt(number: int, _frame: object) -> NoReturn:
        interrupts.append(number)
        raise KeyboardInterrupt

    def unraisable(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception in a finaliser or a callback, and compiling runs many."""
        if interrupts:
            _say_interrupted()
            os._exit(INTERRUPTED)
        sys.__unraisablehook__(lost)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = unraisable
    return interrupts


def _say_interrupted() -> None:
    print("drawodds: interrupted", file=sys.stderr, flush=True)
