"""Running the strategy engine, and ranking what it says. Importing this module imports Numba."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from drawodds.api.arguments import Playing
from drawodds.api.restate import restate
from drawodds.base.errors import DrawoddsError
from drawodds.base.names import find, listed, nearest
from drawodds.base.results import Discard, Floor, Play, Prospects, Verified
from drawodds.base.statistics import wilson
from drawodds.base.text import counted, quote
from drawodds.games.model import Counts, Game
from drawodds.games.notation import Hand, format_hand
from drawodds.games.situation import Situation, Table, take
from drawodds.questions.queries import Queries, check_question
from drawodds.reports import progress
from drawodds.strategy.advice import Advice, Request, Verdict
from drawodds.strategy.mahjong import GOALS, Detours, advise_on_mahjong, check_hand
from drawodds.strategy.outlook import Outlook, best_of, rounded_draws, verify, won
from drawodds.strategy.question_goal import advise_on_question
from drawodds.strategy.shapes import FULL_HAND_SETS, TILES


def advise(situation: Situation, hand: Hand, options: Playing) -> Play:
    game, pile = situation.game, list(situation.table.pile)
    if situation.swept is not None:
        raise DrawoddsError("--deal: play needs one size for the hand, not a range")
    held = take(game, pile, hand.cards)
    for meld in hand.melds:
        take(game, pile, meld)
    request = Request(held, tuple(pile), discards=False, draws=min(options.draws, sum(pile)))
    progress.announce_compiling()
    goal = _named_goal(situation, options.goal)
    if goal:
        queries, advice = None, _mahjong(situation, goal, hand, request, options)
    else:
        goal = options.goal or ""
        queries, advice = _question(situation, goal, hand, request)
    ranked = sorted(advice.verdicts.items(), key=lambda item: _rank(item[1]))
    best = _best([verdict for _, verdict in ranked], request.draws)
    prospects = _prospects(best, game, request.wall, useful=None in advice.verdicts)
    notes = [*advice.notes, *_unwritten_melds(hand, named=queries is None)]
    return Play(
        **vars(prospects),
        hand=format_hand(game, hand),
        goal=goal,
        wall=sum(pile),
        draws=request.draws,
        play=advice.play,
        detours=advice.detours,
        discards=None if None in advice.verdicts else _discards(ranked, game, request.wall),
        verified=_verified(_outlook(best), request.wall, options),
        setup=restate(situation, queries, notes=notes),
    )


def _named_goal(situation: Situation, goal: str | None) -> str | None:
    if situation.game.goals is None:
        if goal is None or goal in GOALS:
            raise DrawoddsError(
                'only mahjong has named goals. Give a question, as in --goal "sets(3) >= 2".'
            )
        return None
    if goal is None:
        return "any"
    if goal in situation.terms or not goal.replace("-", "_").replace(" ", "_").isidentifier():
        return None
    if (named := find(goal, GOALS)) or find(goal, [*situation.terms, *situation.game.terms]):
        return named
    if " " in goal:
        return None
    raise DrawoddsError(
        f"unknown goal {quote(goal)}.{nearest(goal, GOALS)} Give {listed(GOALS)}, or a question."
    )


def _mahjong(
    situation: Situation, goal: str, hand: Hand, request: Request, options: Playing
) -> Advice:
    """The engine numbers all 34 tiles, but a user's game file may leave some out."""
    cards = situation.game.cards
    if any(card.name not in TILES or card.copies > 4 for card in cards):
        raise DrawoddsError('goals = "mahjong" needs cards named 1m to 7z, at most four of each')
    if situation.table.sizes[0][0] not in (13, sum(hand.cards) // 3 * 3 + 1):
        raise DrawoddsError(f"the goal {goal} is for a hand of 13 tiles. Leave out --deal.")
    card_of = {TILES.index(card.name): index for index, card in enumerate(cards)}

    def as_tiles(counts: Counts) -> Counts:
        return tuple(counts[card_of[tile]] if tile in card_of else 0 for tile in range(len(TILES)))

    check_hand(as_tiles(request.hand), [as_tiles(meld) for meld in hand.melds])
    discards = sum(request.hand) % 3 == 2
    request = Request(as_tiles(request.hand), as_tiles(request.wall), discards, request.draws)
    detours: Detours = "default" if options.detours is None else options.detours
    advice = advise_on_mahjong(goal, request, None if options.exact else detours)
    return advice.renumbered(card_of, len(cards))


def _question(
    situation: Situation, goal: str, hand: Hand, request: Request
) -> tuple[Queries, Advice]:
    size, held = situation.table.sizes[0][0], sum(request.hand)
    if hand.melds:
        raise DrawoddsError("melds in brackets belong to mahjong's named goals, not to a question")
    if held not in (size, size + 1):
        raise DrawoddsError(
            f"the hand has {counted(held, 'card')}. It needs {size} to draw or {size + 1} to "
            f"discard. For another size, use --deal {situation.seats[0]}={held}."
        )
    table = Table(situation.table.pile, situation.table.held[:1], ((size + 1,),))
    queries = check_question(replace(situation, seats=situation.seats[:1], table=table), goal)
    question = next(iter(queries.by_seat.values())).question
    if not question.true_or_false:
        raise DrawoddsError(f"a goal is true or false, but {quote(goal)} is a number. Compare it.")
    return queries, advise_on_question(question, request._replace(discards=held > size))


def _unwritten_melds(hand: Hand, *, named: bool) -> list[str]:
    missing = FULL_HAND_SETS - sum(hand.cards) // 3 - len(hand.melds)
    if not named or not missing:
        return []
    return [
        f"The hand is short, so it is taken to have {counted(missing, 'meld')} of unknown tiles."
    ]


def _outlook(verdict: Verdict) -> Outlook | None:
    """An estimate is never worse than the exact floor, since the player can always fall back."""
    outlooks = [outlook for outlook in (verdict.exact, verdict.estimate) if outlook]
    if not outlooks:
        return None
    return best_of(outlooks)._replace(fraction=None) if verdict.estimate else outlooks[0]


def _rank(verdict: Verdict) -> tuple[bool, float, float, float]:
    outlook, distance = _outlook(verdict), inf if verdict.distance is None else verdict.distance
    if outlook is None:
        return True, 0, 0, distance
    chance = float(f"{max(outlook.win_by, default=0):.12g}")  # rounding must not break a tie
    return False, -chance, rounded_draws(outlook), distance


def _best(ranked: Sequence[Verdict], draws: int) -> Verdict:
    if not ranked:
        return Verdict(0, (), won(draws))
    distances = [verdict.distance for verdict in ranked if verdict.distance is not None]
    nearest = min(distances, default=None)
    if not any(_outlook(verdict) for verdict in ranked if verdict.distance == nearest):
        return Verdict(nearest, ranked[0].useful, None)
    exact = [verdict.exact for verdict in ranked if verdict.exact]
    estimates = [verdict.estimate for verdict in ranked if verdict.estimate]
    floor, estimate = (best_of(each) if each else None for each in (exact, estimates))
    return Verdict(nearest, ranked[0].useful, floor, estimate)


def _prospects(verdict: Verdict, game: Game, wall: Counts, *, useful: bool = True) -> Prospects:
    outlook, exact, floor = _outlook(verdict), verdict.exact, None
    if verdict.estimate and exact and exact.expected_draws is not None:
        floor = Floor(
            expected_draws=exact.expected_draws, fraction=exact.fraction, win_by=exact.win_by
        )
    copies: Counter[str] = Counter()
    for card in verdict.useful:
        copies[game.cards[card].name] += wall[card]
    return Prospects(
        distance=verdict.distance,
        expected_draws=outlook.expected_draws if outlook else None,
        fraction=outlook.fraction if outlook else None,
        win_by=outlook.win_by if outlook else None,
        useful=dict(copies) if useful else None,
        estimate=verdict.estimate is not None,
        floor=floor,
    )


def _discards(
    ranked: Sequence[tuple[int | None, Verdict]], game: Game, wall: Counts
) -> tuple[Discard, ...]:
    return tuple(
        Discard(**vars(_prospects(verdict, game, wall)), card=game.cards[card].name)
        for card, verdict in ranked
        if card is not None
    )


def _verified(outlook: Outlook | None, wall: Counts, options: Playing) -> Verified | None:
    if not outlook or not options.verify:
        return None
    hits = verify(outlook, wall, options.verify, options.seed)
    return Verified(
        seed=options.seed,
        trials=options.verify,
        hits=hits,
        probability=hits / options.verify,
        interval=wilson(hits, options.verify),
    )
