"""What `deal --json` prints."""

import json
import re

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError, library_reason, line_error
from drawodds.base.language import tr
from drawodds.importers.logs.records import Record, Records, too_long

_FIRST_DEAL = re.compile(r'"deals"\s*:\s*\[')
_OPENING = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(\{)|(\n)')


def read(text: str) -> Records:
    if text.count("{") + text.count("[") > 2 * limits.LOG_DEALS:  # before each takes memory
        raise too_long()
    try:
        deals = json.loads(text).get("deals")
    except json.JSONDecodeError as error:
        raise line_error(
            error.lineno, tr("not valid JSON: {reason}", reason=library_reason(error.msg))
        ) from None
    except (RecursionError, ValueError):
        deals = None
    start = _FIRST_DEAL.search(text)
    if not (start and isinstance(deals, list) and all(isinstance(deal, dict) for deal in deals)):
        raise DrawoddsError(tr('a log in JSON has a list of "deals", as deal --json prints it'))
    line, lines = text.count("\n", 0, start.end()) + 1, []
    for token in _OPENING.finditer(text, start.end()):
        line += token[2] is not None
        lines += [line] if token[1] else []
    seats, records = list(deals[0]) if deals else [], []
    for line, deal in zip(lines, deals, strict=False):
        if deal.keys() != set(seats) or not all(isinstance(hand, str) for hand in deal.values()):
            raise line_error(
                line, tr("every deal needs the same seats, each with its cards as text")
            )
        records.append(Record(line, [deal[seat] for seat in seats]))
    return Records(seats, records)
