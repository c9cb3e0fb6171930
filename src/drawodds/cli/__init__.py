"""The `drawodds` command: parse, call the library, render."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import speaking
from drawodds.base.text import printable
from drawodds.cli import streams
from drawodds.cli.progress import showing_progress

BAD_INPUT = 2
_CLOSED_PIPE = 141  # what a shell reports for a process that SIGPIPE ended
_YOUNG_OBJECTS = 50_000  # between collections; Python's usual few would slow every import


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    # These take a while to import, and by now Ctrl-C is caught.
    from drawodds.cli.commands import run_command
    from drawodds.cli.parser import as_typed, language_of, parse_command_line

    try:
        with speaking(language_of(arguments), as_typed), showing_progress():
            output, status = run_command(parse_command_line(arguments))
    except DrawoddsError as error:
        message = "\n".join(map(printable, str(error).split("\n")))
        print(f"drawodds: {message}", file=sys.stderr)
        return BAD_INPUT
    sys.stdout.write(output)
    return status


def main() -> NoReturn:
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        streams.prepare()
        try:
            status = run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print("drawodds: interrupted", file=sys.stderr, flush=True)
        status = streams.INTERRUPTED
    except BrokenPipeError:
        os._exit(_CLOSED_PIPE)  # a normal exit would flush into the pipe again
    except (OSError, MemoryError) as error:
        print(f"drawodds: {printable(str(error)) or 'out of memory'}", file=sys.stderr, flush=True)
        os._exit(1)
    if status == streams.INTERRUPTED and "distributed" not in sys.modules:
        os._exit(status)  # a normal exit would wait for a thread that is still compiling
    gc.freeze()  # so that exiting does not go through every object again
    sys.exit(status)
