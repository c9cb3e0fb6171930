"""A question's text as Python's syntax tree, which is read and never run."""

import ast
import re
import warnings
from functools import lru_cache
from typing import NamedTuple

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, option, tr

_QUOTED_OR_COMMENT = re.compile(r"""('[^']*'|"[^"]*")|#.*""")
_QUOTED_OR_ZEROS = re.compile(r"""('[^']*'|"[^"]*")|(?<=[(,\s])0+(?=[1-9]\d{2,}\b)""")
_TYPED_PUNCTUATION = str.maketrans("‘’“”（），＜＞＝＋－−×　\xa0", "''\"\"(),<>=+--*  ")
_NO_SENSE = marked("it stops making sense here")
_REASONS = (  # Python's words, and ours
    ("never closed", marked("this bracket is never closed")),
    ("unmatched", marked("this bracket has no partner")),
    ("does not match", marked("this bracket has no partner")),
    ("unterminated", marked("this quote is never closed")),
    ("character", marked("this character has no meaning here")),
)
_HINTS = (
    (r"\d\s*(\.\.|–|~| to )\s*\d", marked("For a range, write 15 <= X <= 17.")),
    (
        r"\b\d+[A-Za-z]|\b0\d",
        marked("Put quotes round a name that starts with a digit, as in '5m'."),
    ),
    (r"(?<![=!<>y])=(?!=)", marked("To compare, write ==, >= or <=.")),
    (r"&&|\|\||!(?!=)|\b(AND|OR|NOT)\b", marked("The logical words are and, or, not.")),
    (r"[≥≤≠]", marked("To compare, write >=, <= or !=.")),
    (r"\(\w+( \w+)+\)", marked("Put quotes round a name with spaces, or write _ for each space.")),
)


class Origin(NamedTuple):
    """Where a piece of question text came from. The question itself needs neither."""

    argument: str | None = None
    term: str | None = None

    def error(self, cause: str, text: str | None = None, position: int = 0) -> DrawoddsError:
        if self.term or self.argument:
            label = (
                tr("the term {name}", name=self.term) if self.term else option(self.argument or "")
            )
            cause = tr("in {label}: {cause}", label=label, cause=cause)
        return DrawoddsError(cause, text, position, self.argument)


class Source(NamedTuple):
    text: str
    origin: Origin
    tree: ast.expr

    def error(self, cause: str, node: ast.expr) -> DrawoddsError:
        position = len(self.text.encode()[: node.col_offset].decode(errors="ignore"))
        return self.origin.error(cause, self.text, position)


@lru_cache(maxsize=256)
def parse(text: str, argument: str | None = None, term: str | None = None) -> Source:
    origin = Origin(argument, term)
    if len(text) > limits.QUESTION_CHARACTERS:
        cause = tr("the question has {count:,} characters", count=len(text))
        raise origin.error(
            tr("{cause}; the limit is {limit:,}", cause=cause, limit=limits.QUESTION_CHARACTERS),
        )
    if "#" in text and "\n" in text:
        text = _QUOTED_OR_COMMENT.sub(lambda match: match[1] or "", text)
    text = text.strip().replace("\n", " ").replace("\r", " ").replace("\f", " ")
    if not text:
        raise origin.error(tr("the question is empty"))
    try:
        return _parse_line(text, origin)
    except DrawoddsError:
        # Phones and Chinese keyboards type their own quotes and brackets.
        if text == text.translate(_TYPED_PUNCTUATION):
            raise
        return _parse_line(text.translate(_TYPED_PUNCTUATION), origin)


def _parse_line(text: str, origin: Origin) -> Source:
    try:
        with warnings.catch_warnings(action="ignore"):
            source = Source(text, origin, ast.parse(_without_leading_zeros(text), mode="eval").body)
    except SyntaxError as error:
        position = min(error.offset - 1 if error.offset else len(text), len(text))
        raise origin.error(_syntax_cause(error, text, position), text, max(position, 0)) from None
    except ValueError:
        raise origin.error(tr("the question holds a character that cannot be read")) from None
    except (RecursionError, MemoryError):
        raise origin.error(_too_deep()) from None
    if len(text) > limits.QUESTION_LEVELS and _levels(source) > limits.QUESTION_LEVELS:
        raise origin.error(_too_deep())
    return source


def _too_deep() -> str:
    return tr("the question is nested over {limit} levels deep", limit=limits.QUESTION_LEVELS)


def _without_leading_zeros(text: str) -> str:
    """A passcode may start with 0, which Python's numbers may not. Positions stay as they are."""
    return _QUOTED_OR_ZEROS.sub(lambda match: match[1] or " " * len(match[0]), text)


def _syntax_cause(error: SyntaxError, text: str, position: int) -> str:
    if "too many nested" in error.msg:
        return _too_deep()
    if position >= len(text):
        return tr("the question ends too soon: a value should follow")
    unquoted = _QUOTED_OR_COMMENT.sub("", text)
    hint = next((tr(hint) for pattern, hint in _HINTS if re.search(pattern, unquoted)), "")
    reason = next((tr(own) for words, own in _REASONS if words in error.msg), tr(_NO_SENSE))
    return tr("cannot read the question: {reason}. {hint}", reason=reason, hint=hint).rstrip()


def addends(node: ast.expr) -> list[tuple[int, ast.expr]]:
    """The signed terms of `a + b - c`, which is one level however long it is."""
    terms = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        terms.append((1 if isinstance(node.op, ast.Add) else -1, node.right))
        node = node.left
    return [(1, node), *reversed(terms)]


def _levels(source: Source) -> int:
    deepest = brackets = 0
    for char in _QUOTED_OR_COMMENT.sub("", source.text):
        brackets += (char == "(") - (char == ")")
        deepest = max(deepest, brackets)
    pending: list[tuple[ast.AST, int]] = [(source.tree, 0)]
    while pending:
        node, level = pending.pop()
        deepest = max(deepest, level)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            pending += [(term, level + 1) for _, term in addends(node)]
        else:
            children = ast.iter_child_nodes(node)
            pending += [(child, level + 1) for child in children if child._fields]
    return deepest
