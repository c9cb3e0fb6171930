"""Logs are read as people keep them, and a bad line is named."""

import pytest

from drawodds import DrawoddsError, deal
from drawodds.importers.loader import load_game
from drawodds.importers.logs import read_log

A, B = "3456789TJQKA22334", "3456789TJQKA22556"
NORTH, EAST = "AKQJT98765432...", ".AKQJT98765432.."
SOUTH, WEST = "..AKQJT98765432.", "...AKQJT98765432"


def hands(name, text):
    game = load_game(name)
    log = read_log(game, {"": text})
    cards = iter(log.cards)
    return [
        [sorted(game.cards[next(cards)].name for _ in range(size)) for size in log.seats.values()]
        for _ in log.lines
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{A} | {B}\n{B}|{A}",
        f"# my games\n\n{A.lower()}\t{B}\n{B}\t{' '.join(A)}\n",
        f"{A},{B}\n{B},{A}",
        f"peasant1,peasant2\n{A},{B}\n{B},{A}",
        f"March games;;\n\ndate;Me;Ann;won\n1.3.2026;{A};{B};yes\n2.3.2026;{B};{A};no\n;;;",
        f"| game | hand 1 | hand 2 |\n|---|---|---|\n| 33 | {A} | {B} |\n| 34 | {B} | {A} |",
        f'{{"deals": [{{"a": "{A}", "b": "{B}"}}, {{"a": "{B}", "b": "{A}"}}]}}',
    ],
)
def test_spellings_of_one_log(text):
    assert hands("doudizhu", text) == [[sorted(A), sorted(B)], [sorted(B), sorted(A)]]


def test_what_is_not_read_is_said():
    log = read_log(load_game("doudizhu"), {"": f"March\ndate,me\n2026-03-01,{A}\n"})
    assert log.notes == [
        "Read as a title above the headings: line 1.",
        "Columns that are not read as hands: date.",
    ]


def test_pbn_turns_each_deal_to_north_and_skips_comments():
    text = (
        f'% PBN 2.1\n[Board "1"]\n{{ [Deal "N:junk"]\n\n}}\n'
        f'[Deal "S:{SOUTH} {WEST} {NORTH} {EAST}"]\n\n[Board "#"]\n[Deal "#"]\n'
    )
    plain = hands("bridge", f"{NORTH}|{EAST}|{SOUTH}|{WEST}")
    assert hands("bridge", text) == plain * 2
    assert read_log(load_game("bridge"), {"": text}).boards == ["1", "1"]


@pytest.mark.parametrize(
    ("game", "form"),
    [("bridge", "--pbn")]
    + [
        (game, form)
        for game in ("bridge", "doudizhu", "mahjong", "holdem", "land=24,other=36")
        for form in ("--json", "--csv")
    ],
)
def test_what_deal_prints(command, game, form):
    printed = command("deal", game, "--count", 4, "--seed", 1, form)[1]
    dealt = deal(game, count=4, seed=1).deals
    assert hands(game, printed) == hands(game, "\n".join("|".join(d.values()) for d in dealt))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{A}|{B}\n{A}|{A}", "line 2: an impossible deal"),
        (f"{A}\n\n{A[1:]}\n{B}", "line 3: hand has 16 cards here, and 17"),
        (f"{A[1:]}\n{A}\n{B}", "line 1: hand has 16 cards"),
        (f"{A}|{B}\n{A}\n{A}|{B}", "line 2: this deal has 1 hand"),
        (f"{A[:-1]}?|{B}\n{A}|{B}", "line 1"),
        (f"a,b\n{A},{B}\n{A},{B},{A}", "line 3: more cells"),
        (f"a,b\n{A},{B}\n{A},\n{A},{B}", "line 3: b has 0 cards"),
        ('{"deals": [\n{"a": "33"},\n{"b": "33"}]}', "line 3: every deal needs the same seats"),
        ('[Board "1"]\n[Deal "N:a b c"]', "line 2"),
        ("\n\n", "no deals"),
    ],
)
def test_a_bad_line_is_named(text, cause):
    with pytest.raises(DrawoddsError, match=cause):
        read_log(load_game("doudizhu"), {"": text})


DEAL = ["K854.J7.A4.KT743", "T6.6.QT762.AQJ92", "AQJ72.AQ52.KJ8.6", "93.KT9843.953.85"]
LIN = "md|3SAQJ72HAQ52DKJ8C6,S93HKT9843D953C85,SK854HJ7DA4CKT743,|"  # from south; east is the rest


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (f"pn|a,b,c,d|st||{LIN}rh||ah|Board 7|sv|o|mb|p|\n", "7"),
        (f"vg|Final|\nqx|o7|st||{LIN}sv|o|\n", "7"),
        ("handviewer.html?lin=" + LIN.replace("|", "%7C").replace(",", "%2C"), ""),
        (f"# club night\nN:{' '.join(DEAL)}\n", ""),
        (f"7. W:{' '.join(DEAL[3:] + DEAL[:3])}\n", "7"),
        (" ".join(DEAL), ""),
        (f'[Board "?"]\n[Deal"N:{" ".join(DEAL)}"]\n\n[Deal "N:- - - -"]\n', ""),
    ],
)
def test_spellings_of_one_bridge_deal(text, board):
    assert hands("bridge", text) == hands("bridge", "|".join(DEAL))
    assert read_log(load_game("bridge"), {"": text}).boards == [board]


def test_a_hand_history_gives_the_players_own_cards_once():
    def hand(number, dealt):
        return (
            f"PokerStars Hand #{number}:  Hold'em No Limit (1/2)\n*** HOLE CARDS ***\n{dealt}\n"
            "*** FLOP *** [2c 3c 4c]\nGuest: shows [Ks Kd] (a pair)\n\n"
        )

    first = hand(1, "Dealt to A [b] [Qd 4s]")
    text = first + hand(2, "") + hand(3, "Dealt to A [b] [5h 6d]") + first
    assert hands("holdem", text) == [[["4s", "Qd"]], [["5h", "6d"]]]


@pytest.mark.parametrize("text", ["North,East,South,West\n", "date;hand\n\n"])
def test_a_log_of_headings_has_no_deals(text):
    with pytest.raises(DrawoddsError, match="no deals"):
        hands("bridge", text)
