"""From the options of `solve` to a position: the seats in their order, the cards, and the play."""

from collections.abc import Sequence
from operator import le
from typing import NamedTuple

from drawodds.asking.options import Options
from drawodds.asking.situating import game_of, situate
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import option, tr
from drawodds.base.names import find, listed, nearest
from drawodds.base.text import counted, quote, sentences
from drawodds.climbing.plays import Play
from drawodds.climbing.reading import cards_and_kind, plays_written, wrong_kind
from drawodds.games.model import Counts, Game
from drawodds.games.notation import Cards, format_cards, parse_cards
from drawodds.games.sides import is_partner, seat_named, side_of
from drawodds.games.situation import Situation, unknown_seat

_MOST_PLAYERS = 8


class OnTheTable(NamedTuple):
    seat: str
    cards: Counts
    play: Play
    others: Sequence[str]  # the kinds that the cards could also be


class Position(NamedTuple):
    situation: Situation  # its seats are in the order of play, from the player's
    beat: OnTheTable | None
    banned: Sequence[str]


def read_position(options: Options) -> Position:
    game = game_of(options)
    _check_rules(game, options)
    with blaming("without"):
        banned = _banned(game, options.without)
    with blaming("hands"):
        hands = _hands(game, options)
    with blaming("seat"):
        seats = _seats(game, options, len(hands))
    with blaming("beat"):
        beat = None if options.beat is None else _on_the_table(game, options.beat, seats, banned)
    known: list[tuple[str, Cards]]
    known = [(seat, format_cards(game, hand)) for seat, hand in zip(seats, hands, strict=False)]
    sizes = {seat: sum(hand) for seat, hand in zip(seats, hands, strict=False)}
    if len(hands) > 1:
        for name in (name for name in ("deal", "holds") if getattr(options, name)):
            cause = tr(
                "{option} is for hidden hands. With it, give only your own.", option=option(name)
            )
            raise DrawoddsError(sentences(cause, _how_to_join(game, hands)), argument=name)
    else:
        with blaming("deal"):
            sizes = _sizes(game, options, seats, sizes[seats[0]], beat)
        with blaming("holds"):
            known += [(_other_seat(game, name, seats), cards) for name, cards in options.holds]
    deal = [(seat, str(size)) for seat, size in sizes.items()]
    placed = options.but({"deal": deal, "holds": known, "wild": None})
    situation = situate(game, placed)
    if beat and not _is_among_the_seen(situation, beat.cards):
        try:
            situation = situate(game, placed, None, format_cards(game, beat.cards))
        except DrawoddsError as error:
            cause = tr("with the play on the table, {cause}", cause=error.cause)
            raise DrawoddsError(cause, argument="beat") from None
    return Position(situation, beat, banned)


def _check_rules(game: Game, options: Options) -> None:
    if not (game.plays and game.sides):
        cause = tr("solve needs a game with [plays] and sides, such as doudizhu")
        raise DrawoddsError(cause, argument="game")
    if sum(map(len, game.sides)) > _MOST_PLAYERS:
        cause = tr("solve takes at most {limit} players", limit=_MOST_PLAYERS)
        raise DrawoddsError(cause, argument="game")
    chosen = situate(game, Options({"wild": options.wild})).wild if options.wild else None
    if game.wild if chosen is None else chosen:
        cause = tr(
            "solve has no rule for wild cards, since apps differ on how their bombs rank. For "
            "the game without them, use {--wild:none}."
        )
        raise DrawoddsError(cause, argument="wild")


def _banned(game: Game, written: Sequence[str]) -> list[str]:
    names = (name.strip() for text in written for name in text.replace("，", ",").split(","))
    return list(dict.fromkeys(_kind(name, game) for name in names if name))


def _kind(name: str, game: Game) -> str:
    if kind := find(name, game.plays):
        return kind
    raise DrawoddsError(
        tr(
            "unknown kind of play {name}.{hint} The kinds are {plays}.",
            name=quote(name),
            hint=nearest(name, game.plays),
            plays=listed(game.plays, 20),
        )
    )


def _hands(game: Game, options: Options) -> list[Counts]:
    written: Sequence[Cards]
    players = sum(map(len, game.sides))
    if not isinstance(options.hands, str):
        written = options.hands
    elif options.deal or not 1 < len(written := options.hands.split()) <= players:
        written = [options.hands]
    elif sum(parse_cards(game, options.hands)) in game.seats.values():
        raise DrawoddsError(tr("the text could be one hand or several. Give a list of hands."))
    hands = [parse_cards(game, cards) for cards in written]
    if len(hands) not in (1, 2, players):
        cause = tr(
            "give your own hand, two hands, or all {players}, not {count}.",
            players=players,
            count=len(hands),
        )
        raise DrawoddsError(sentences(cause, _how_to_join(game, hands) if hands else ""))
    if not all(map(any, hands)):
        raise DrawoddsError(tr("a hand has no cards, so the game is over"))
    return hands


def _how_to_join(game: Game, hands: Sequence[Counts]) -> str:
    joined = tuple(map(sum, zip(*hands, strict=True)))
    return tr(
        "Each argument is one hand. If these cards are all yours, join them: {hand}",
        hand=quote(format_cards(game, joined)),
    )


def _seats(game: Game, options: Options, hands: int) -> list[str]:
    """In the order of play. In a duel, the other seat is the next one of another side."""
    players = [seat for seat in game.seats if seat not in game.common]
    dealt = [seat_named(game, name) for name, _ in options.deal or ()]
    left_out = [seat for seat in players if seat not in dealt]
    if options.seat is not None:
        mine = seat_named(game, str(options.seat)) or ""
        if mine not in players:
            raise DrawoddsError(unknown_seat(str(options.seat), players))
    elif players[0] in left_out or not left_out:
        mine = players[0]
    elif len(left_out) == 1:
        mine = left_out[0]
    else:
        cause = tr(
            "say which seat is yours, as in {--seat:{seat}}. {second} plays right after {first}, "
            "and {last} right before {first}.",
            seat=left_out[0],
            first=players[0],
            second=players[1],
            last=players[-1],
        )
        raise DrawoddsError(cause)
    seats = players[players.index(mine) :] + players[: players.index(mine)]
    if hands == 2:
        return [mine, next(seat for seat in seats if seat not in side_of(game, mine))]
    return seats


def _seat(game: Game, name: str, seats: Sequence[str]) -> str:
    partners = [seat for seat in seats[1:] if seat in side_of(game, seats[0])]
    seat = partners[0] if is_partner(game, name) and len(partners) == 1 else seat_named(game, name)
    if seat is None or seat not in seats:
        raise DrawoddsError(unknown_seat(name, seats))
    return seat


def _other_seat(game: Game, name: str, seats: Sequence[str]) -> str:
    if (seat := _seat(game, name, seats)) == seats[0]:
        raise DrawoddsError(tr("{seat} is your own seat. To change that, use {--seat}.", seat=seat))
    return seat


def _on_the_table(game: Game, text: str, seats: Sequence[str], banned: Sequence[str]) -> OnTheTable:
    name, _, rest = text.replace("＝", "=").rpartition("=")
    written, kind = cards_and_kind(rest)
    seat = _other_seat(game, name.strip(), seats) if name else seats[-1]
    cards = parse_cards(game, written)
    found = plays_written(game, written, cards)
    kinds = [_kind(kind, game)] if kind else list(found)
    if kinds[0] not in found:
        raise DrawoddsError(wrong_kind(written, found))
    if not (allowed := [each for each in kinds if each not in banned]):
        cause = tr("{text} is a {kind}, which {--without} bans", text=quote(written), kind=kinds[0])
        raise DrawoddsError(cause)
    return OnTheTable(seat, cards, found[allowed[0]], allowed[1:])


def _sizes(
    game: Game, options: Options, seats: Sequence[str], size: int, beat: OnTheTable | None
) -> dict[str, int]:
    """Of the hidden hands, after the player's own."""
    given: dict[str, int] = {}
    for name, text in options.deal or ():
        if not (name and text.strip().isdecimal() and len(text) < 9 and int(text)):
            raise DrawoddsError(_asking_for_sizes(seats))
        if (seat := _seat(game, name, seats)) in given:
            raise DrawoddsError(tr("{--deal} names the seat {name} twice", name=quote(seat)))
        given[seat] = int(text)
    if not given and not options.seen and _is_first_turn(game, seats[0], size, beat):
        given = {seat: game.seats[seat] for seat in seats}
        if beat:
            given[beat.seat] -= sum(beat.cards)
    if any(seat not in given for seat in seats[1:]):
        raise DrawoddsError(_asking_for_sizes(seats))
    if given.setdefault(seats[0], size) != size:
        cause = tr(
            "the hand has {cards}, which is not its size in {--deal}", cards=counted(size, "card")
        )
        raise DrawoddsError(cause)
    if not all(given.values()):
        raise DrawoddsError(tr("a hand has no cards, so the game is over"))
    return {seat: given[seat] for seat in seats}


def _is_first_turn(game: Game, mine: str, size: int, beat: OnTheTable | None) -> bool:
    """Where seats are dealt alike, anyone may have led. Otherwise the largest has."""
    leader = beat.seat if beat else mine
    return size == game.seats[mine] and game.seats[leader] == max(game.seats.values())


def _asking_for_sizes(seats: Sequence[str]) -> str:
    example = option("deal", ",".join(f"{seat}={at}" for at, seat in enumerate(seats[1:], 4)))
    return tr(
        "as {seat}, give the size of each other hand, as in {example}, and the cards played so "
        "far in {--seen}. For a puzzle, give the other hands themselves.",
        seat=seats[0],
        example=example,
    )


def _is_among_the_seen(situation: Situation, cards: Counts) -> bool:
    """Whether the play on the table is already in `--seen`, and so must not be taken out again.

    Say that the play is an 8, and that an 8 is seen. If another 8 is unseen, and the hands leave a
    card over, the seen one is taken for an earlier play. This is stricter than
    `cards_on_the_table`, since the seen cards of `solve` are the game so far, which often lacks
    only the latest play.
    """
    could_be_others = situation.left_over >= sum(cards) and all(
        map(le, cards, situation.table.pile)
    )
    return all(map(le, cards, situation.seen)) and not could_be_others
