"""The `drawodds` command: parse, call the library, render."""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from drawodds.base import progress
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import speaking
from drawodds.base.text import printable
from drawodds.cli import streams
from drawodds.cli.commands import INTERRUPTED, run_command
from drawodds.cli.parser import language_of, parse_command_line

BAD_INPUT = 2
_CLOSED_PIPE = 141  # what a shell reports for a process that SIGPIPE ended


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        with speaking(language_of(arguments)):
            output, status = run_command(parse_command_line(arguments))
    except DrawoddsError as error:
        message = "\n".join(map(printable, str(error).split("\n")))
        print(f"drawodds: {message}", file=sys.stderr)
        return BAD_INPUT
    sys.stdout.write(output)
    return status


def main() -> NoReturn:
    progress.enabled = True
    try:
        streams.prepare()
        try:
            status = run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print("drawodds: interrupted", file=sys.stderr, flush=True)
        status = INTERRUPTED
    except BrokenPipeError:
        os._exit(_CLOSED_PIPE)  # a normal exit would flush into the pipe again
    except (OSError, MemoryError) as error:
        print(f"drawodds: {printable(str(error)) or 'out of memory'}", file=sys.stderr, flush=True)
        os._exit(1)
    if status == INTERRUPTED and "distributed" not in sys.modules:
        os._exit(status)  # a normal exit would wait for a thread that is still compiling
    sys.exit(status)
