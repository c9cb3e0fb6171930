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
LINKED = ["s{}h{}d{}c{}".format(*hand.split(".")) for hand in DEAL]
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
        ("n {} e {} s {} w {} \nGenerated 9 hands\nTime needed 0.1 sec\n".format(*DEAL), ""),
        ("n {}\ne {}\ns {}\nw {}\nProduced 1 hands\nInitial random seed 5".format(*DEAL), ""),
        ("7. N: {} E: {} S: {} W: {}".format(*DEAL), "7"),
        ("handviewer.html?n={}&e={}&s={}&w={}&d=n&b=7&a=1sp?".format(*LINKED), "7"),
        ("handviewer.html?sn=A B&amp;e={1}&amp;s={2}&amp;w={3}".format(*LINKED).lower(), ""),
        ("handviewer.html?n=cK10743dA4hJ7sK854&s={2}&w={3}".format(*LINKED), ""),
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


def test_links_may_show_one_seat_and_share_a_line():
    text = f"handviewer.html?s={LINKED[0]}&b=1 handviewer.html?s={LINKED[1]}&b=2"
    log = read_log(load_game("bridge"), {"": text})
    assert (log.seats, log.boards) == ({"south": 13}, ["1", "2"])
    assert hands("bridge", text) == hands("bridge", "\n".join(DEAL[:2]))


def test_a_deal_on_four_lines_leaves_later_lines_their_numbers():
    with pytest.raises(DrawoddsError, match="line 5"):
        hands("bridge", "n {}\ne {}\ns {}\nw {}\nn junk".format(*DEAL))


def history(*titles):
    return "".join(
        f"PokerStars Hand #{number}: {title} - 2026/01/02\nDealt to A [Kc 7c]\n\n"
        for number, title in enumerate(titles)
    )


@pytest.mark.parametrize(
    ("title", "played"),
    [
        (" Hold'em No Limit (1/2)", "holdem"),
        ("Tournament #5, $1+$0.10 USD Hold'em No Limit - Level I (10/20)", "holdem"),
        ("{Omaha Club} Hold'em Limit (1/2)", "holdem"),
        (" 6+ Hold'em No Limit (1/2)", "shortdeck"),
        (" 5 Card Omaha Hi/Lo Pot Limit (1/2)", "omaha"),
        (" Mixed NLH/PLO (Omaha Pot Limit, 1/2)", "omaha"),
        (" HORSE (Razz Limit, 1/2)", "poker"),
    ],
)
def test_a_hand_history_is_read_only_as_its_own_game(title, played):
    for game in ("holdem", "shortdeck", "omaha", "poker"):
        if game == played or (game == "poker" and played != "shortdeck"):
            assert hands(game, history(title)) == [[["7c", "Kc"]]]
        else:
            with pytest.raises(DrawoddsError, match=f"line 1: .* Audit the log as {played}"):
                hands(game, history(title))


def test_a_game_file_takes_the_histories_of_its_deck():
    game = 'format = 1\nname = "ours"\nextends = "holdem"\n'
    assert len(hands(game, history("Hold'em"))) == 1
    with pytest.raises(DrawoddsError, match=r"line 4: .* mixes holdem, shortdeck"):
        hands(game, history("Hold'em", "6+ Hold'em"))


@pytest.mark.parametrize(
    "text",
    [
        "***** Hand History for Game 1 *****\nNL Texas Hold'em\n",
        "Winamax Poker - CashGame - HandId: #1-2-3\n",
        "Some Room Hand #1\nSeat 1: Ann ($2.00)\nDealt to Ann [Ah Kd]\n",
        '<?xml version="1.0"?>\n<session sessioncode="0">\n',
    ],
)
def test_other_sites_are_told_that_they_are_not_read(text):
    with pytest.raises(DrawoddsError, match="another poker site"):
        hands("holdem", text)


def test_a_title_is_no_hand_history():
    assert len(hands("holdem", "Hand history for March\ndate,me\n2026-03-01,AhKd\n")) == 1


@pytest.mark.parametrize(("start", "piece"), [("", "a\n"), ('{"deals": [', "{},")])
def test_a_log_far_past_the_limit_is_not_read(start, piece):
    with pytest.raises(DrawoddsError, match="too long: the limit is 500,000 deals"):
        hands("holdem", start + piece * 2_000_000)


def test_a_history_of_hands_that_were_only_watched():
    with pytest.raises(DrawoddsError, match="dealt to you"):
        hands("holdem", "PokerStars Hand #1: Hold'em\n*** HOLE CARDS ***\nAnn: folds\n")


@pytest.mark.parametrize(
    "hand",
    [
        "3 Swamp, 3 Cut Down, 1 Sheoldred, the Apocalypse",
        "3x Swamp,Sheoldred, the Apocalypse, Cut Down x3",
        "1 Swamp, 1 Swamp, 1 Swamp, 1 Cut Down, 1 Cut Down, 1 Cut Down, 1 sheoldred the apocalypse",
        "3张Swamp、3 × Cut Down；Sheoldred, the Apocalypse ×1",
        "Swamp=3, 3 Cut Down, Sheoldred, the Apocalypse=1",
    ],
)
def test_a_hand_can_be_written_as_a_deck_list_is(hand):
    deck = load_game("24 Swamp\n4 Cut Down\n2 Sheoldred, the Apocalypse\n30 1996 World Champion\n")
    log = read_log(deck, {"log": f"{hand}\n3 Swamp, 4 Cut Down\n5 Swamp, 2 1996 World Champion\n"})
    assert list(log.cards) == [0, 0, 0, 1, 1, 1, 2] + [0] * 3 + [1] * 4 + [0] * 5 + [3] * 2
    with pytest.raises(DrawoddsError, match=r"line 2.*no card 'Swmp'"):
        read_log(deck, {"log": f"{hand}\n3 Swmp, 4 Cut Down\n"})
