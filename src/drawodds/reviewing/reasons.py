"""A verdict in a player's words. Each reason is read off the figures, so it is true of them."""

from typing import NamedTuple, TypedDict

from drawodds.base.language import marked, tr
from drawodds.base.text import sentences
from drawodds.mahjong.opponents import TABLE
from drawodds.results.types.play import Action, Call, Discard
from drawodds.results.types.review import NEGLIGIBLE, Excuse
from drawodds.results.types.story import Scene
from drawodds.reviewing.excuses import Reason
from drawodds.reviewing.positions import Position

_CALLS = {"pon": marked("pon"), "chi": marked("chi")}
_MORE_LIKELY = 1.05  # times as likely to win, for that to be the reason


class Finding(NamedTuple):
    cost: float | None
    mistake: bool
    excuse: Reason | None  # beside the best choice; a mistake has none beside some other
    deep: bool

    @property
    def is_costly(self) -> bool:
        return (self.cost or 0) >= NEGLIGIBLE


class Rivals(NamedTuple):
    """The discards that one is set beside."""

    best: Discard
    proof: Discard | None  # the best that is far better, and that no excuse applies to
    safest: Discard | None


class Fields(TypedDict):
    turn: int
    cost: float | None
    mistake: bool
    excuse: Excuse | None
    judged: bool
    deep: bool
    scene: Scene


def fields(position: Position, found: Finding) -> Fields:
    return Fields(
        turn=position.turn,
        cost=found.cost,
        mistake=found.mistake,
        excuse=found.excuse.excuse if found.excuse and not found.mistake else None,
        judged=not position.is_away,
        deep=found.deep,
        scene=position.scene,
    )


def _points(points: float | None) -> str:
    return f"~{round(points or 0):,}"


def _chance(chance: float | None) -> str:
    return f"~{chance:.1%}" if chance else "0%"


def _verdict(found: Finding) -> str:
    if found.mistake:
        return tr("A mistake.")
    if found.excuse:
        return tr("No mistake: {reason}.", reason=found.excuse.words)
    return tr("The gap is too small to call it a mistake.")


def of_discard(position: Position, found: Finding, thrown: Discard, rivals: Rivals) -> str:
    card, (better, proof, _) = thrown.card, rivals
    if position.is_away:
        by_server = tr("You were disconnected, and the server threw {card}.", card=card)
        return sentences(by_server, tr("{card} dealt in.", card=card) if position.lost_to else "")
    if found.cost is None:
        worth = tr("{card} could not be valued.", card=card)
    elif found.is_costly:
        worth = _loss(thrown, better)
        if proof and found.excuse:
            but = tr("True, {reason}. But:", reason=found.excuse.words)
            worth = sentences(worth, but, _loss(thrown, proof))
        worth = sentences(worth, _verdict(found))
    elif found.cost:
        worth = tr("{card} was about as good as the best, {better}.", card=card, better=better.card)
    elif found.deep:
        worth = tr("No discard was better than {card}.", card=card)
    else:
        worth = tr("A quick search found no discard better than {card}.", card=card)
    if not position.lost_to:
        return worth
    return sentences(_of_deal_in(position, found, thrown, rivals), worth)


def _loss(thrown: Discard, better: Discard) -> str:
    return tr(
        "{better} was {points} points better than {card}: {why}.",
        better=better.card,
        points=_points((better.points or 0) - (thrown.points or 0)),
        card=thrown.card,
        why=_why_better(thrown, better),
    )


def of_unvalued(position: Position, card: str, why: str) -> str:
    return sentences(
        tr("{card} dealt in.", card=card) if position.lost_to else "",
        tr("{card} was not valued: {why}.", card=card, why=why.rstrip(".")),
    )


def _of_deal_in(position: Position, found: Finding, thrown: Discard, rivals: Rivals) -> str:
    card, danger, (better, _, safest) = thrown.card, _chance(thrown.danger), rivals
    if found.cost is None:
        return tr("{card} dealt in.", card=card)
    if safest is None or not any(position.lost_to):
        return tr(
            "{card} dealt in to a hand that had not declared riichi. Only a riichi's danger is "
            "counted, so this is judged as a discard, not as a push.",
            card=card,
        )
    if (thrown.danger or 0) <= (safest.danger or 0):
        return tr(
            "{card} dealt in, but it was your safest tile, at {danger}.", card=card, danger=danger
        )
    if not found.is_costly:
        return tr(
            "{card} dealt in, but it was a fair push: at a danger of {danger}, it was worth "
            "{points} points, against {folded} for {safest}.",
            card=card,
            danger=danger,
            points=_points(thrown.points),
            folded=_points(safest.points),
            safest=safest.card,
        )
    if (better.danger or 0) >= (thrown.danger or 0):
        return tr(
            "{card} dealt in, but it was fair to push: the best discard was no safer.", card=card
        )
    if found.mistake:
        return tr("{card} dealt in, and it was not a fair push.", card=card)
    return tr("{card} dealt in, and the push was a close call.", card=card)


def _why_better(thrown: Discard | Call, better: Discard | Call) -> str:
    """The larger part of the gap is either in the danger, or in the hand that is kept."""
    gap = (better.points or 0) - (thrown.points or 0)
    if ((thrown.danger or 0) - (better.danger or 0)) * TABLE.deal_in > gap / 2:
        return tr(
            "it deals in {danger} of the time, against {more}",
            danger=_chance(better.danger),
            more=_chance(thrown.danger),
        )
    if better.shanten is not None and better.shanten < (thrown.shanten or 0):
        if not better.shanten:
            return tr("it leaves the hand ready")
        return tr(
            "it leaves the hand at {shanten} shanten, not {more}",
            shanten=better.shanten,
            more=thrown.shanten,
        )
    if isinstance(thrown, Discard) and isinstance(better, Discard):
        fewer, useful = (sum((each.useful or {}).values()) for each in (thrown, better))
        if thrown.distance == better.distance and useful > fewer:
            return tr(
                "it leaves {useful} useful tiles, against {fewer}", useful=useful, fewer=fewer
            )
    less, chance = (max(each.win_by or (), default=0) for each in (thrown, better))
    if chance > _MORE_LIKELY * less:
        return tr(
            "it wins {chance} of the time, against {less}",
            chance=_chance(chance),
            less=_chance(less),
        )
    return tr("the hand that it keeps is worth more")


def of_declaration(
    position: Position, found: Finding, chosen: Action, other: Action, thrown: Discard
) -> str:
    if position.is_away:
        return tr("You were disconnected, so the hand stayed silent.")
    points, instead = _points(chosen.points), _points(other.points)
    if chosen.action == "declare":
        worth = tr(
            "Your riichi was worth {points} points, against {instead} for staying silent.",
            points=points,
            instead=instead,
        )
    else:
        worth = tr(
            "Staying silent was worth {points} points, against {instead} for riichi.",
            points=points,
            instead=instead,
        )
    if not found.is_costly:
        return worth
    if chosen.action == "declare" and thrown.furiten:
        why = tr("The hand was in furiten.")
    elif chosen.action == "declare":
        why = tr("A riichi warns the others, and can no longer fold or change its wait.")
    else:
        why = tr("Riichi adds a han, and the chance of ura dora and ippatsu.")
    return sentences(worth, why, _verdict(found))


def of_call(position: Position, found: Finding, taken: Call, rival: Call) -> str:
    def named(call: Call) -> str:
        if call.meld is None:
            return tr("passing {tile}", tile=position.scene.offered)
        return tr("{call} {meld}", call=tr(_CALLS[call.call]), meld=call.meld)

    chosen, other = named(taken), named(rival)
    if position.is_away:
        return tr("You were disconnected, so {tile} was passed.", tile=position.scene.offered)
    if found.cost is None:
        return tr("Your choice, {chosen}, could not be valued.", chosen=chosen)
    if not found.is_costly:
        return tr(
            "Your choice, {chosen}, was worth {points} points, against {instead} for {other}.",
            chosen=chosen,
            points=_points(taken.points),
            other=other,
            instead=_points(rival.points),
        )
    loss = tr(
        "Instead of {chosen}, {other} was {points} points better: {why}.",
        chosen=chosen,
        other=other,
        points=_points(found.cost),
        why=_why_better(taken, rival),
    )
    return sentences(loss, _verdict(found))


def of_deal_in_after_riichi(card: str) -> str:
    return tr("{card} dealt in after your riichi, when you had no choice.", card=card)
