"""The report on the answers to a question."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import sqrt

from drawodds.base.language import marked, tr
from drawodds.base.text import counted
from drawodds.results.document import (
    Document,
    Grid,
    bar_lengths,
    one_in,
    percent,
    percent_interval,
    restatement,
    worth,
)
from drawodds.results.odds.history import history_report
from drawodds.results.odds.sweeps import axes_of, grids, place_in_range, target_lines
from drawodds.results.types.odds import Answer, Odds, Outcome

_Column = tuple[str, str, list[str]]  # heading, alignment and cells
_NO_DEAL = marked("no deal meets the condition")


def report(result: Odds) -> Document:
    question = tr("Question: {question}", question=" ".join(result.question.split()))
    document: Document = [[*restatement(result.setup), question]]
    if result.dealt == 0:
        return [
            *document,
            [tr("Cut short before any deal was made (seed {seed}).", seed=result.seed)],
        ]
    document += _answers(result)
    if result.distinct_question:
        answers = tuple(answer.distinct or answer for answer in result.answers)
        other = tr("That lets one card fill two roles. With a different card for each:")
        question = tr("Question: {question}", question=result.distinct_question)
        document += [[other, question], *_answers(replace(result, answers=answers))]
    return [*document, *target_lines(result), *history_report(result), [_method(result)]]


def _answers(result: Odds) -> Document:
    first = result.answers[0]
    if len(axes_of(first)) > 1:
        return _grids(result)
    if first.kind == "probability":
        return [_probabilities(result)]
    if result.share:
        return [_shares(result)]
    if first.draw is not None or first.copies:
        return [_means(result)]
    return [part for answer in result.answers for part in _distribution(result, answer)]


def label(result: Odds, answer: Answer) -> str:
    """Which seat and size or draw an answer is for; empty if there is only one."""
    parts = [place] if (place := place_in_range(answer)) else []
    if answer.seat and not (place and len(result.setup.seats) == 1):
        parts.append(answer.seat)
    own_given = answer.seat and result.setup.given_per_seat and len(result.setup.seats) > 1
    return ", ".join(parts) + (
        tr(" ({--given} is about {seat})", seat=answer.seat) if own_given else ""
    )


def value_name(result: Odds, value: int | Fraction) -> str:
    names = result.value_names or ()
    return f"{value} {names[int(value)]}" if 0 <= value < len(names) else str(value)


def _label_columns(result: Odds) -> list[_Column]:
    first, labels = result.answers[0], [label(result, each) for each in result.answers]
    heading = (
        tr("deck")
        if first.copies
        else tr("after")
        if first.draw is not None
        else tr("deal")
        if first.deal
        else tr("seat")
    )
    return [(heading, "<", labels)] if any(labels) else []


def _method(result: Odds) -> str:
    if result.dealt is None or result.seconds is None:
        return tr("Method: exact count of all deals.")
    rate = result.dealt / max(result.seconds, 1e-9)
    cut = "" if result.finished else tr(", cut short")
    speed = tr("{millions:,.1f} million", millions=rate / 1e6) if rate >= 1e6 else f"{rate:,.0f}"
    return tr(
        "Method: estimate by simulation{cut}. {deals}, seed {seed}, {seconds:.2f} s, {speed} "
        "deals a second.",
        cut=cut,
        deals=counted(result.dealt, "deal"),
        seed=result.seed,
        seconds=result.seconds,
        speed=speed,
    )


def _table(columns: Sequence[_Column], title: str, bars: Sequence[float], after: str) -> Grid:
    headings, alignment, cells = zip(*columns, strict=True)
    return Grid(
        headings,
        "".join(alignment),
        list(zip(*cells, strict=True)),
        title,
        bar_lengths(bars),
        headings.index(after) + 1,
    )


def _chance(item: Answer | Outcome) -> float | Fraction | None:
    return item.probability if item.fraction is None else item.fraction


def _standard_errors(estimate: float, exact: float, variance: float, trials: int) -> str:
    if variance <= 0:
        return "+0.00" if estimate == exact else tr("impossible")
    return f"{(estimate - exact) / sqrt(variance / trials):+.2f}"


def _comparison(estimate: float | None, exact: Fraction | None, trials: int | None) -> list[str]:
    if estimate is None or exact is None or not trials:
        return ["" if exact is None else percent(exact), ""]
    variance = float(exact * (1 - exact))
    return [percent(exact), _standard_errors(estimate, float(exact), variance, trials)]


def _comparison_columns(rows: Sequence[Sequence[str]]) -> list[_Column]:
    return [
        (tr("exact"), ">", [row[0] for row in rows]),
        (tr("std errors"), ">", [row[1] for row in rows]),
    ]


def _probabilities(result: Odds) -> Grid:
    answers, simulated = result.answers, result.method == "simulation"
    chances = list(map(_chance, answers))
    heading = tr("estimate") if simulated else tr("chance")
    columns = _label_columns(result)
    columns.append((heading, ">", [tr("none") if c is None else percent(c) for c in chances]))
    if simulated:
        ranges = [percent_interval(a.interval) if a.interval else tr(_NO_DEAL) for a in answers]
        columns.append((tr("95% interval"), "<", ranges))
        if result.setup.has_condition:
            columns.append((tr("deals that met it"), ">", [f"{a.trials:,}" for a in answers]))
        if answers[0].exact:
            rows = [
                _comparison(a.probability, a.exact.fraction, a.trials) for a in answers if a.exact
            ]
            columns += _comparison_columns(rows)
    else:
        columns.append((tr("odds"), "<", ["" if c is None else one_in(c) for c in chances]))
        columns.append(
            (tr("fraction"), "<", [tr(_NO_DEAL) if c is None else str(c) for c in chances])
        )
    bars = [float(chance or 0) for chance in chances] if place_in_range(answers[0]) else []
    return _table(columns, "", bars, heading)


def _grids(result: Odds) -> Document:
    is_chance = result.answers[0].kind == "probability"

    def cell(answer: Answer) -> str:
        text = _mean_cell(result, answer)
        if is_chance and (chance := _chance(answer)) is not None:
            text = percent(chance, 2)
        return f"{text} ({cell(answer.exact)})" if answer.exact else text

    what = tr("Chances") if is_chance else tr("Shares") if result.share else tr("Means")
    what += tr(", estimated") * (result.method == "simulation")
    return grids(
        result, what + tr(", with the exact in brackets") * bool(result.answers[0].exact), cell
    )


def _shares(result: Odds) -> Grid:
    """A row for each player: their mean share, and how often they take all of it or a part."""
    answers, simulated = result.answers, result.method == "simulation"
    heading, columns = tr("estimate") if simulated else tr("share"), _label_columns(result)

    def chances(wanted: Callable[[int | Fraction], bool]) -> list[str]:
        return [
            percent(sum(o.fraction or o.probability for o in a.distribution if wanted(o.value)))
            if a.distribution
            else ""
            for a in answers
        ]

    columns.append((heading, ">", [_mean_cell(result, answer) for answer in answers]))
    columns.append((tr("wins"), ">", chances(lambda share: share == 1)))
    columns.append((tr("ties"), ">", chances(lambda share: 0 < share < 1)))
    return _table(columns + _mean_details(result), "", [], heading)


def _means(result: Odds) -> Grid:
    """A row for each answer of a range of draws or copies."""
    heading = tr("estimate") if result.method == "simulation" else tr("mean")
    means = heading, ">", [_mean_cell(result, answer) for answer in result.answers]
    columns = [*_label_columns(result), means, *_mean_details(result)]
    title = tr("Means (--json and --csv have each distribution)")
    return _table(columns, title, [answer.mean or 0 for answer in result.answers], heading)


def _mean_cell(result: Odds, answer: Answer | None) -> str:
    if not answer or answer.mean is None:
        return tr("none")
    return worth(answer.mean_fraction or answer.mean, is_chance=result.share)


def _mean_details(result: Odds) -> list[_Column]:
    answers = result.answers
    if result.method == "exact":
        fractions = [tr(_NO_DEAL) if a.mean is None else str(a.mean_fraction) for a in answers]
        return [(tr("fraction"), "<", fractions)]
    ranges = [
        tr(" to ").join(worth(end, is_chance=result.share) for end in a.mean_interval or ())
        for a in answers
    ]
    columns: list[_Column] = [(tr("95% interval"), "<", [each or tr(_NO_DEAL) for each in ranges])]
    if result.setup.has_condition:
        columns.append((tr("deals that met it"), ">", [f"{a.trials:,}" for a in answers]))
    if answers[0].exact:
        rows = [[_mean_cell(result, a.exact), _mean_errors(a)] for a in answers]
        columns += _comparison_columns(rows)
    return columns


def _distribution(result: Odds, answer: Answer) -> Document:
    title, simulated = label(result, answer), result.method == "simulation"
    if answer.distribution is None:
        return [[f"{title}: {tr(_NO_DEAL)}" if title else tr(_NO_DEAL).capitalize()]]
    exact = {o.value: o for o in (answer.exact.distribution if answer.exact else None) or ()}
    found = {outcome.value: outcome for outcome in answer.distribution}
    values = sorted(found.keys() | exact.keys())
    outcomes = [found.get(value) or Outcome(value=value, probability=0, hits=0) for value in values]
    chances = [outcome.fraction or outcome.probability for outcome in outcomes]
    if answer.trials:
        hits = accumulate(outcome.hits or 0 for outcome in reversed(outcomes))
        at_least: Sequence[float | Fraction] = [count / answer.trials for count in hits][::-1]
    else:
        at_least = list(accumulate(reversed(chances)))[::-1]
    columns: list[_Column] = [
        (tr("value"), "<" if result.value_names else ">", [value_name(result, v) for v in values]),
        (tr("estimate") if simulated else tr("chance"), ">", list(map(percent, chances))),
        (tr("at least"), ">", list(map(percent, at_least))),
    ]
    if simulated:
        ranges = [percent_interval(o.interval) if o.interval else tr("not seen") for o in outcomes]
        columns.append((tr("95% interval"), "<", ranges))
    else:
        columns.append((tr("fraction"), "<", list(map(str, chances))))
    if exact:
        truths = [exact[value].fraction if value in exact else Fraction(0) for value in values]
        rows = [
            _comparison(outcome.probability, truth, answer.trials)
            for outcome, truth in zip(outcomes, truths, strict=True)
        ]
        columns += _comparison_columns(rows)
    mean = _mean(result, answer)
    bars = [outcome.probability for outcome in outcomes]
    return [
        _table(
            columns,
            tr("{title}: mean {mean}", title=title, mean=mean)
            if title
            else tr("Mean {mean}", mean=mean),
            bars,
            tr("at least"),
        )
    ]


def _mean(result: Odds, answer: Answer) -> str:
    text = f"{answer.mean:,.4f}"
    if answer.mean_fraction is not None:
        return f"{text} = {answer.mean_fraction}"
    if answer.mean_interval:
        low, high = answer.mean_interval
        text += tr(" (95% interval {low:,.4f} to {high:,.4f})", low=low, high=high)
    if result.setup.has_condition:
        text += tr(
            ", from the {deals} that met the condition", deals=counted(answer.trials or 0, "deal")
        )
    if answer.exact and (errors := _mean_errors(answer)):
        text += tr(
            "; exact {mean:,.4f}, std errors {errors}", mean=answer.exact.mean, errors=errors
        )
    return text


def _mean_errors(answer: Answer) -> str:
    exact = answer.exact
    if not exact or exact.mean is None or answer.mean is None or not answer.trials:
        return ""
    variance = sum(o.probability * (o.value - exact.mean) ** 2 for o in exact.distribution or ())
    return _standard_errors(answer.mean, exact.mean, variance, answer.trials)
