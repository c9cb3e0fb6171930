"""The report, rows and chart of a split hand."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.results.document import (
    Document,
    Grid,
    Row,
    percent,
    ratio,
    restatement,
    scale_as_chances,
)
from drawodds.results.types.odds import Answer
from drawodds.results.types.split import Bid, Split, SplitPlay, Spread

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def report(result: Split) -> Document:
    rows = [
        [_name(play) if result.setup.wild else play.kind, play.cards, _beaten(play)]
        for play in result.plays
    ]
    spreads = [
        [
            name,
            *(percent(share, 1) for share in (spread.fewer, spread.as_many, spread.more)),
            f"{spread.plays.mean:.2f}",
            _method(spread.plays),
        ]
        for name, spread in _spreads(result)
    ]
    headings = [tr("plays needed"), *(f"{sign} {result.fewest}" for sign in "<=>"), tr("mean"), ""]
    closing = restatement(result.setup, dealt=len(result.setup.seats) > 1)
    if result.partners:
        closing.append(tr("On your side: {seats}", seats=", ".join(result.partners)))
    if any(play.beatable is None for play in result.plays):
        closing.append(tr("?: apps differ on what beats this play when there are wild cards."))
    if any(play.beatable and play.beaten is None for play in result.plays):
        closing.append(tr("For the chances, give the other hands' sizes: {--deal:left=9,right=12}"))
    document: Document = [
        *([_bid(result.bid)] if result.bid else []),
        [_headline(result)],
        Grid([tr("play"), tr("its cards"), tr("an opponent can beat it")], "<<>", rows),
        Grid(headings, "<>>>><", spreads),
    ]
    if bomb := result.new_bomb:
        chance = percent(bomb.probability or 0, 1)
        line = tr(
            "The extra cards add a bomb: {chance} ({method})", chance=chance, method=_method(bomb)
        )
        document.append([line])
    return [*document, closing]


def _headline(result: Split) -> str:
    return tr("{hand} takes {plays}", hand=result.hand, plays=counted(result.fewest, "play"))


def _bid(bid: Bid) -> list[str]:
    return [
        tr("Bid: this hand is worth more as the landlord")
        if bid.advised
        else tr("Pass: this hand is worth more as a peasant"),
        tr(
            "It wins about {landlord} as the landlord, for {stakes} stakes, and {peasant} as a "
            "peasant, for one.",
            landlord=percent(bid.landlord, 0),
            peasant=percent(bid.peasant, 0),
            stakes=bid.stakes,
        ),
        tr(
            "These are estimates: {deals:,} random deals were played out for each.", deals=bid.deals
        ),
    ]


def _name(play: SplitPlay) -> str:
    """Wild cards hide what the body is."""
    ends = tr(" to ").join(dict.fromkeys(play.body[:1] + play.body[-1:]))
    return f"{play.kind} ({ends})" if ends else play.kind


def _beaten(play: SplitPlay) -> str:
    if not play.beatable:
        return "?" if play.beatable is None else tr("never")
    if not play.beaten:
        return tr("possibly")
    chance = play.beaten.probability or 0
    return (
        f"{percent(chance, 1)} ({_method(play.beaten)})"
        if play.beaten.trials
        else percent(chance, 2)
    )


def _method(answer: Answer) -> str:
    return tr("estimate, {trials:,} deals", trials=answer.trials) if answer.trials else tr("exact")


def _spreads(result: Split) -> Iterator[tuple[str, Spread]]:
    yield tr("dealt hands of {cards}", cards=result.dealt.cards), result.dealt
    if result.extra:
        more = result.extra.cards - result.dealt.cards
        yield tr("with the {cards} extra cards", cards=more), result.extra


def rows(result: Split) -> Iterator[Row]:
    yield ["kind", "cards", "beatable", "beaten", "numerator", "denominator", "trials"]
    for play in result.plays:
        beaten = play.beaten or Answer(kind="probability")
        figures = beaten.probability, *ratio(beaten.fraction), beaten.trials
        yield [play.kind, play.cards, play.beatable, *figures]


def draw(axes: "Axes", result: Split) -> tuple[str, str]:
    spreads = list(_spreads(result))
    width = 0.8 / len(spreads)
    for place, (name, spread) in enumerate(spreads):
        outcomes, shift = spread.plays.distribution or (), width * (place + 0.5) - 0.4
        places = [float(outcome.value) + shift for outcome in outcomes]
        axes.bar(places, [outcome.probability for outcome in outcomes], width, label=name)
    axes.axvline(result.fewest, color="black", linestyle=":", label=tr("this hand"))
    axes.locator_params("x", integer=True)
    axes.set_xlabel(tr("plays"))
    scale_as_chances(axes)
    return _headline(result), "; ".join(_method(spread.plays) for _, spread in spreads)
