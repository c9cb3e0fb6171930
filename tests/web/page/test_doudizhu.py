"""The Dou Dizhu card counter and its advice, checked against the library."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, cycle

import pytest
from playwright.sync_api import expect

from drawodds import odds, solve, split
from drawodds.web.jobs import Job, run_job
from tests.helpers.page import HOLD_BACK, centre, percent, press

LANDLORD_HAND = "X222AKQJT98877665544"
PEASANT_HAND = "334455678TTJQKA22"
RANKS = "3456789TJQKA2XD"
DECK = Counter(RANKS[:-2] * 4 + "XD")
DESKTOP, PHONE = {"width": 1280, "height": 1000}, {"width": 360, "height": 950}
PLACES = """() => Object.fromEntries([...document.querySelectorAll(".counter [data-key]")].map(
    (control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return [control.dataset.key, [x + width / 2, y + height / 2]];
    }))"""


class Table:
    """Taps where the controls were when the page opened, so a control that moves is missed."""

    def __init__(self, visit, size=DESKTOP, **state):
        self.page = visit(view="doudizhu", **state)
        self.page.set_viewport_size(size)
        self._find_places()

    def _find_places(self):
        self.page.wait_for_selector(".counter")
        self.page.evaluate("document.querySelector('.counter').scrollIntoView()")
        self.places = self.page.evaluate(PLACES)

    def tap(self, *keys):
        for key in keys:
            self.page.mouse.click(*self.places[key])

    def enter(self, pile, cards):
        self.tap(f"tab-{pile}", *(f"add-{card}" for card in cards))

    def play(self, cards):
        self.tap(*(f"held-{card}" for card in cards))

    def reload(self):
        self.page.reload()
        self._find_places()

    def asks(self, text):
        expect(self.page.locator("#needed")).to_contain_text(text)
        expect(self.page.locator("#headline")).to_contain_text(text)
        expect(self.page.locator("#output .big, #output .badge")).to_have_count(0)

    def gives(self, figures, section):
        """For after a click by Playwright, which may scroll."""
        expect(self.page.locator(f"#output:not([aria-busy]) #{section} .big")).to_have_text(figures)
        expect(self.page.locator("#headline")).to_be_in_viewport()

    def shows(self, figures, section="bombs"):
        self.gives(figures, section)
        assert self.page.evaluate(PLACES) == self.places


def library(question, left, right, seen, either=False, **options):
    questions = [question, f"any({question})"] if either else [question]
    deal = {"left": left, "right": right}
    return [
        percent(answer.probability, 2)
        for each in questions
        for answer in odds("doudizhu", each, deal=deal, seen=seen, **options).answers
    ]


def test_a_whole_game_as_landlord(visit):
    table = Table(visit)
    table.asks("0 of 17")
    table.tap("tab-me")
    table.enter("mine", LANDLORD_HAND[:17])
    table.asks("17 of 20")
    table.enter("faceUp", LANDLORD_HAND[17:])
    table.page.mouse.click(*centre(table.page.get_by_role("button", name="Add the face-up cards")))
    table.enter("byLeft", "9TJQKA")
    seen = LANDLORD_HAND + "9TJQKA"
    table.shows(["1.61%", "11.62%", library("any(bombs >= 1)", 11, 17, seen)[0]])
    expect(table.page.locator("#bombs .size")).to_have_text(["Cards: 11", "Cards: 17"])

    table.enter("byRight", "33")
    table.tap("tab-myPlay")
    table.play("445566")
    table.shows(library("beats('445566')", 11, 15, seen + "33", either=True), "beaten")
    expect(table.page.locator("#beaten")).to_contain_text("Read as: chain of pairs.")
    table.tap("play")
    expect(table.page.locator("#byMe")).to_have_text("4 4 5 5 6 6")
    table.tap("tab-byLeft")
    table.play("77889TJQKA222")
    table.shows(library("bombs >= 1", 11, 15, seen + "33", either=True))
    table.play("X")
    table.asks("The landlord has won")


@pytest.mark.parametrize(("landlord", "size"), [("left", PHONE), ("right", DESKTOP)])
def test_a_whole_game_as_peasant(visit, landlord, size):
    partner = "right" if landlord == "left" else "left"
    by_landlord, by_partner = f"by{landlord.title()}", f"by{partner.title()}"

    def bombs(of_landlord, of_partner, played, known):
        sizes = {landlord: of_landlord, partner: of_partner}
        return library("bombs >= 1", **sizes, seen=PEASANT_HAND + played, holds={landlord: known})

    table = Table(visit, size, mine=PEASANT_HAND[:-2])
    table.enter("mine", PEASANT_HAND[-2:])
    table.asks("Who is the landlord?")
    table.tap(f"tab-{landlord}")
    table.enter("faceUp", "99X3")  # there is no fourth
    table.shows(bombs(20, 17, "", "99X"))
    table.enter(by_landlord, "56789")
    table.enter(by_partner, "XTJQKA")  # the small joker is the landlord's
    table.play("33")
    under_way = bombs(15, 12, "56789TJQKA", "9X")
    table.shows(under_way)
    expect(table.page.locator("#bombs .partner h3")).to_have_text(f"{partner.title()} (partner)")

    table.tap("random", "clear", "add-4")
    table.asks("1 of 17")
    table.reload()
    table.tap("undo", "undo", "undo")
    table.shows(under_way)
    table.reload()
    table.tap("add-3", "add-3", "back-3")
    table.shows(bombs(15, 11, "56789TJQKA3", "9X"))
    table.enter(by_partner, "344566778JJ")
    table.asks("The peasants have won")


def test_the_partner_is_no_danger(visit):
    table = Table(visit, mine=PEASANT_HAND, landlord="left")
    table.shows(["34.20%", "23.49%"])
    nines, rocket = (library(q, 20, 17, PEASANT_HAND)[0] for q in ("count('9') == 4", "rocket"))
    expect(table.page.locator(".danger")).to_have_text(
        [f"small jokerbig joker{rocket} for the rocket", f"9{nines} for each rank"]
    )
    expect(table.page.locator("#output")).to_contain_text("0 of the 3 face-up cards")


def test_laizi_and_cards_that_make_no_play(visit):
    table = Table(visit, mine=PEASANT_HAND, landlord="right", faceUp="9K2", myPlay="34")
    known = {"seen": PEASANT_HAND, "holds": {"right": "9K2"}}
    table.shows(library("bombs >= 1", 17, 20, **known))
    expect(table.page.locator("#beaten")).to_contain_text("make no play: 3 4")
    table.enter("myPlay", "567")
    table.shows(library("beats('34567')", 17, 20, **known), "beaten")
    table.page.select_option("#laizi", "5")
    table.shows(library("bombs >= 1", 17, 20, **known, wild="5"))
    table.shows(library("beats('34567')", 17, 20, **known, wild="5"), "beaten")
    for rank in "QK":  # three of each are unseen, but one king is known
        row = table.page.locator(".danger", has=table.page.get_by_text(rank, exact=True))
        expect(row).to_contain_text(library(f"count({rank}) + count('5') >= 4", 17, 20, **known)[1])


def test_the_split_from_the_bid_to_a_play(visit):
    table = Table(visit, mine=PEASANT_HAND)
    page, plays = table.page, table.page.locator("#split .split-play")
    bidding = split("doudizhu", PEASANT_HAND)
    advice = "Bid: this hand" if bidding.bid.advised else "Pass: this hand"
    expect(page.locator("#headline")).to_contain_text(advice, timeout=120_000)
    expect(page.locator("#split")).to_contain_text(f"Fewest plays: {bidding.fewest}")
    expect(page.locator("#split")).to_contain_text(f"{bidding.extra.plays.mean:.1f} plays on av")
    table.tap("tab-right")
    table.enter("faceUp", "9K2")
    found = split("doudizhu", PEASANT_HAND, deal="right=20", holds={"right": "9K2"}).plays
    expect(plays).to_contain_text([f"{own.beaten.probability:.1%}" for own in found])
    for play in found:  # the landlord alone, who is on the right
        asked = {"seen": PEASANT_HAND, "holds": {"right": "9K2"}}
        beaten = library(f"beats('{play.cards}')", 17, 20, **asked)[1]
        assert percent(play.beaten.probability, 2) == beaten
    expect(page.locator("#bid")).to_have_count(0)
    plays.first.click()
    known = {"seen": PEASANT_HAND, "holds": {"right": "9K2"}}
    table.gives(library(f"beats('{found[0].cards}')", 17, 20, **known), "beaten")
    page.get_by_role("button", name="Play these").click()
    expect(plays).to_have_count(len(found) - 1)


def test_cards_that_make_two_kinds_of_play_offer_both(visit):
    hand, cards = "3334445556669JQKA", "333444555666"
    table = Table(visit, mine=hand, landlord="right", myPlay=cards)
    for kind in ("plane", "plane_with_singles"):
        table.page.locator("#beaten").get_by_text(kind.replace("_", " "), exact=True).click()
        table.gives(library(f"beats('{cards}', kind={kind})", 17, 20, hand), "beaten")


@pytest.mark.parametrize("laizi", ["", "A"])
def test_the_last_few_cards(visit, laizi):
    gone = "".join((DECK - Counter(LANDLORD_HAND + "3333AD")).elements())
    state = {"byLeft": gone[:16], "byRight": gone[16:], "laizi": laizi}
    table = Table(visit, mine=LANDLORD_HAND, **state)
    table.shows(library("bombs >= 1", 1, 5, LANDLORD_HAND + gone, True, wild=laizi or None))


def test_cards_with_no_owner_get_no_figures(visit):
    table = Table(visit, mine=LANDLORD_HAND, played="449TJQKA")
    table.asks("Part of this link cannot be read")


def test_an_impossible_position_is_asked_about(visit):
    table = Table(visit)
    peasant = f"mine={PEASANT_HAND}&landlord=left"
    for state, text in {
        f"mine={LANDLORD_HAND}3": "21 cards, and should have 20",
        f"mine={LANDLORD_HAND}&landlord=left": "20 cards, and should have 17",
        f"mine={LANDLORD_HAND}&faceUp=D44": "lacks the face-up big joker",
        f"mine={PEASANT_HAND}z": "cannot be read",
        f"{peasant}&faceUp=333": "fewer copies of 3",
        f"{peasant}&laizi=X": "cannot be read",
        f"{peasant}&faceUp=9999": "Only three",
        f"{peasant}&byRight=334455666777888999": "Right has played more",
        f"{peasant}&byLeft=334455666777888999&faceUp=JQK": "too few cards left",
    }.items():
        table.page.evaluate(f"location.hash = 'view=doudizhu&{state}'")
        table.asks(text)


def test_a_slow_server_and_one_that_fails(visit):
    visit.foresee("status of 503")
    table = Table(visit, PHONE, mine=LANDLORD_HAND, cardsTo="byLeft")
    page, held = table.page, []
    table.shows(library("bombs >= 1", 17, 17, LANDLORD_HAND, either=True))
    page.route("**/api/odds*", lambda route: held.append(route))
    with page.expect_request("**/api/odds*"):
        table.tap("add-9")
    expect(page.locator("#headline")).to_have_text("Working…")
    expect(page.locator("#output")).to_have_attribute("aria-busy", "true")

    page.route("**/api/odds*", lambda route: route.fulfill(status=503, json={"error": "stopped"}))
    table.enter("byLeft", "TJQKA")
    # While the output is busy, its error is that of an earlier tap.
    expect(page.locator("#output:not([aria-busy])").get_by_role("alert")).to_have_text("stopped")
    expect(page.locator("#output .big")).to_have_count(0)
    assert page.evaluate(PLACES) == table.places
    page.unroute_all(behavior="ignoreErrors")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#headline")).to_have_text(
        re.compile(r"either peasant 13\.\d\d%.*1\.61%.*11\.62%")
    )


def test_by_keyboard(visit):
    page = visit(view="doudizhu", mine=PEASANT_HAND, landlord="left")
    page.get_by_role("button", name="Play 2", exact=True).focus()
    for _ in range(3):  # the third finds no 2, and must play nothing else
        page.keyboard.press("Enter")
    expect(page.locator("#byMe")).to_have_text("2 2")
    page.focus("#undo")
    for _ in range(4):  # the last finds nothing to undo
        page.keyboard.press("Enter")
    expect(page.locator("#undo")).to_be_focused()


def test_a_landlord_who_joins_midway_loses_no_card(visit):
    table = Table(visit)
    table.enter("mine", LANDLORD_HAND[:16])
    table.enter("byMe", "33")
    table.asks("You have 18 cards so far")
    table.tap("back-3", "back-3")
    table.enter("byMe", LANDLORD_HAND[16:])
    table.shows(library("bombs >= 1", 17, 17, LANDLORD_HAND, either=True))
    table.tap("back-4")  # it was never in the hand that was entered
    table.asks("You have 19 cards so far")
    expect(table.page.locator("#mine")).not_to_contain_text("4")


def test_a_refused_click_says_why(visit):
    table = Table(visit, mine=LANDLORD_HAND, myPlay="45")
    visit.foresee("status of 400")
    reason = table.page.locator("#reason")
    table.tap("play")
    expect(reason).to_have_text("These cards make no play: 4 5.")
    table.enter("byLeft", "X")
    expect(reason).to_contain_text("fewer copies of small joker")
    table.play("3")
    expect(reason).to_contain_text("does not have")
    expect(table.page.locator("#byMe")).not_to_contain_text("4")


def test_undo_leaves_the_chosen_pile(visit):
    table = Table(visit, mine=LANDLORD_HAND)
    chosen = table.page.locator("#piles [aria-pressed=true]")
    table.enter("byLeft", "9")
    table.tap("tab-byRight", "undo")
    expect(table.page.locator("#byLeft")).to_have_text("\N{EN DASH}")
    expect(chosen).to_contain_text("Right played")
    table.tap("clear", "undo")  # Clear chose another, and is undone whole
    expect(chosen).to_contain_text("Right played")


def test_plays_outlast_later_taps_while_the_library_is_silent(visit):
    table = Table(visit, mine=LANDLORD_HAND)
    page = table.page
    page.evaluate(HOLD_BACK, "/page/plays")
    for mine, left in [("45678", "3"), ("9T", "3"), ("22", "A")]:
        table.enter("myPlay", mine)
        table.tap("play")
        table.enter("byLeft", left)
    expect(page.locator("#byMe")).to_have_text("4 5 6 7 8 9 10 2 2")
    page.evaluate("release()")
    expect(page.locator("#byMe")).to_have_text("4 5 6 7 8 2 2")
    table.enter("byRight", "3")
    expect(page.locator("#reason")).to_have_text("These cards make no play: 9 10.")
    table.shows(library("bombs >= 1", 14, 16, LANDLORD_HAND + "333A", either=True))


def test_the_last_hands_split_never_shows_beside_new_odds(visit):
    table = Table(visit, mine=LANDLORD_HAND)
    expect(table.page.locator("#split")).to_be_visible()
    table.page.evaluate(HOLD_BACK, "/api/split")
    table.tap("clear", "tab-left")
    table.enter("mine", PEASANT_HAND)
    table.shows(["34.20%", "23.49%"])
    expect(table.page.locator("#split")).to_have_count(0)
    table.page.evaluate("release()")
    expect(table.page.locator("#split")).to_be_visible()


@pytest.mark.parametrize("wild", [None, "5"])
def test_each_ranks_bomb_is_as_counted_over_every_hand(wild):
    unseen, known, size = "333444455556667X", "6", 6
    arguments = {"game": "doudizhu", "unseen": unseen, "known": known, "wild": wild}
    groups = run_job(Job("/page/bombs", arguments))[1]["groups"]
    table = {
        "deal": {"left": size},
        "seen": "".join((DECK - Counter(unseen)).elements()),
        "holds": {"left": known},
        "wild": wild,
    }
    found = {
        rank: odds("doudizhu", group["question"], **table).answers[0].fraction
        for group in groups
        for rank in group["cards"]
    }
    hands = [(known, *rest) for rest in combinations(unseen.replace(known, "", 1), size - 1)]
    bombs = Counter(
        rank
        for hand in hands
        for rank in set(hand) - {"X"}
        if sum(card in (rank, wild) for card in hand) >= 4
    )
    assert found == {rank: Fraction(count, len(hands)) for rank, count in bombs.items()}


def test_a_bomb_gets_no_figure_only_with_a_wild_rank(visit):
    hand = "33334455678TTJQKA"
    table = Table(visit, mine=hand, landlord="left", myPlay="3333")
    table.gives(library("beats('3333')", 20, 17, hand), "beaten")
    table.page.select_option("#laizi", "9")
    expect(table.page.locator("#beaten")).to_contain_text("apps differ on which bomb")


def spelled(cards):
    names = {"T": "10", "X": "small joker", "D": "big joker"}
    return "Pass" if cards == "pass" else " ".join(names.get(card, card) for card in cards)


def advises(page, solution):
    """Every play, in the library's order, and the best one's figure."""
    keys = [f"advised-{p.cards}:{p.kind}".removesuffix(":pass") for p in solution.plays]
    rows = page.locator("#output:not([aria-busy]) .advised")
    expect(rows.first).to_have_attribute("data-key", keys[0], timeout=120_000)
    assert rows.evaluate_all("(rows) => rows.map((row) => row.dataset.key)") == keys
    is_estimate = solution.method == "playouts"
    english = page.get_attribute("html", "lang") == "en"
    badges = [("Averaged", "Estimate"), ("平均值", "估计值")][not english]
    expect(page.locator("#advice .badge")).to_have_text(badges[is_estimate])
    expect(page.locator(".advised.sure")).to_have_count(sum(p.sure for p in solution.plays))
    if not solution.plays[0].sure:
        shown = re.search(r"[\d.]+(?=%)", rows.first.locator("strong").inner_text())[0]
        assert float(shown) == pytest.approx(100 * solution.chance, abs=1 if is_estimate else 0.1)


def test_from_the_bid_to_the_last_card_in_chinese_on_a_phone(visit, tmp_path):
    """The landlord is on my left, and the others play as `solve` would with what they see."""
    face_up, mine = "9K2", "3456789TJQQAA22XD"
    hands = {"landlord": "334455667789TJKK2", "peasant1": mine, "peasant2": "3456788TT9JJQQKAA"}
    hands["landlord"] += face_up
    assert Counter("".join(hands.values())) == DECK
    table = Table(visit, PHONE, lang="zh")
    page, bid = table.page, split("doudizhu", mine).bid
    table.enter("mine", mine)
    expect(page.locator("#headline")).to_contain_text(
        re.compile("^叫地主" if bid.advised else "^不叫"), timeout=120_000
    )
    shown = re.findall(r"[\d.]+(?=%)", page.locator("#bid").inner_text())
    assert [float(each) / 100 for each in shown] == pytest.approx(
        [bid.landlord, bid.peasant], abs=0.01
    )
    page.screenshot(path=tmp_path / "bid.png", full_page=True)
    table.tap("tab-left")
    table.enter("faceUp", face_up)
    table.tap("tab-byLeft")

    played, last, known = "", None, Counter(face_up)
    for seat in cycle(hands):
        last = None if last and last.startswith(seat) else last
        found = solve(
            "doudizhu",
            [hands[seat]],
            seat=seat,
            deal={other: len(hand) for other, hand in hands.items() if other != seat},
            seen=played or None,
            holds={"landlord": "".join(known.elements())} if known and seat != "landlord" else None,
            beat=last,
        )
        best = found.plays[0]
        if seat == "peasant1":
            advises(page, found)
            page.screenshot(path=tmp_path / f"turn{len(played)}.png", full_page=True)
            page.mouse.click(*centre(page.locator("#best")))
        elif best.cards == "pass":
            table.tap("pass")
        else:
            table.tap(*(f"add-{card}" for card in best.cards), "play")
        if best.cards != "pass":
            hands[seat] = "".join((Counter(hands[seat]) - Counter(best.cards)).elements())
            played, last = played + best.cards, f"{seat}={best.cards}:{best.kind}"
            known -= Counter(best.cards if seat == "landlord" else "")
        if not hands[seat]:
            break
    expect(page.locator("#needed")).to_contain_text("地主" if seat == "landlord" else "农民")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_illegal_turns_are_stopped_and_undo_leads_back_through_turns(visit):
    table = Table(visit, mine=PEASANT_HAND, landlord="right", faceUp="9K2", cardsTo="byRight")
    turn, reason = (expect(table.page.locator(name)) for name in ("#turn", "#reason"))
    table.tap("pass")
    reason.to_have_text("The player who leads cannot pass.")
    table.tap("add-9", "add-J", "play")
    reason.to_have_text("These cards make no play: 9 J.")
    turn.to_have_text("Turn: Right, to lead → 9 J")
    table.tap("back-J", "add-9", "play", "add-8", "add-8", "play")
    reason.to_have_text("8 8 does not beat 9 9.")
    table.tap("pass")
    reason.to_have_text("To pass, first take back 8 8.")
    table.tap("back-8", "back-8", "play")
    reason.to_have_text("First enter the play or the pass of: Left.")
    table.tap("pass", "held-5", "held-5", "play")
    reason.to_have_text("5 5 does not beat 9 9.")
    expect(table.page.locator("#myPlay")).to_have_text("5 5")
    table.tap("unchoose", "held-T", "held-T", "play", "pass", "pass")
    turn.to_have_text("Turn: Me, to lead")
    table.reload()
    for line in (
        "Left, to beat 10 10 (Me)",
        "Right, to beat 10 10 (Me)",
        "Me, to beat 9 9 (Right)",
    ):
        table.tap("undo")
        turn.to_have_text(f"Turn: {line}")
    known = {"deal": "landlord=18,peasant1=17", "holds": {"landlord": "K2"}, "beat": "landlord=99"}
    advises(table.page, solve("doudizhu", PEASANT_HAND, seat="peasant2", **known))


def test_the_last_cards_are_averaged_and_a_sure_play_says_so(visit):
    gone = "".join((DECK - Counter(LANDLORD_HAND + "33AD")).elements())
    state = {"byLeft": gone[:15], "byRight": gone[15:], "byMe": LANDLORD_HAND[4:]}
    page = Table(visit, mine="222X", **state).page
    page.click("[data-key=leads-me]")
    found = solve("doudizhu", "222X", deal="peasant1=2,peasant2=2", seen=gone + LANDLORD_HAND[4:])
    assert found.method == "averaged"
    advises(page, found)
    expect(page.locator("#best")).to_contain_text("sure to win")


@pytest.mark.parametrize("form", ["a745617's link", "6323dad's link", "6323dad's storage"])
def test_a_game_with_no_order_of_turns_opens_whole_and_asks_for_it(visit, form):
    state = {"landlord": "left", "faceUp": "9K2", "cardsTo": "byLeft"}
    if form == "a745617's link":
        state |= {"mine": PEASANT_HAND[1:], "byMe": "3", "byLeft": "JJ", "byRight": "9"}
    else:
        state |= {"mine": PEASANT_HAND, "plays": "me:3 right:9 left:J left:J"}
    if form == "6323dad's storage":
        blank = ["myPlay", "byLeft", "byMe", "byRight", "played", "myKind", "laizi"]
        work = json.dumps({"now": dict.fromkeys(blank, "") | state, "earlier": []})
        page = Table(visit).page
        page.evaluate("(work) => { localStorage['drawodds.1.doudizhu'] = work }", work)
        page.reload()
    else:
        page = Table(visit, **state).page
    expect(page.locator(".counter dd")).to_have_text(
        [spelled(PEASANT_HAND[1:]), "9 K 2", "\N{EN DASH}", "J J", "3", "9"]
    )
    expect(page.locator("#advice h2")).to_have_text("Whose turn is it?")
    bombs = library("bombs >= 1", 18, 16, PEASANT_HAND + "9JJ", holds={"left": "9K2"})
    expect(page.locator("#bombs .big")).to_have_text(bombs)
    for _ in range(2):
        page.click("#output:not([aria-busy]) [data-key=last-left-J]")
    press(page, "J J is on the table")
    known = {"deal": "landlord=18,peasant2=16", "holds": {"landlord": "9K2"}, "seen": "39"}
    advises(page, solve("doudizhu", PEASANT_HAND[1:], seat="peasant1", beat="JJ", **known))


def test_a_play_of_two_kinds_is_asked_about(visit):
    hand, cards = "77788899TTJJQKA22", "333444555666"
    table = Table(visit, mine=hand, landlord="left")
    table.enter("byLeft", cards)
    table.tap("play")
    press(table.page, "plane with singles")
    beat = f"{cards}:plane_with_singles"
    advises(table.page, solve("doudizhu", hand, seat="peasant1", beat=beat))
    expect(table.page).to_have_url(re.compile("plane_with_singles"))


def test_laizi_has_odds_and_turns_but_no_advice(visit):
    visit.foresee("status of 400")
    table = Table(visit, mine=LANDLORD_HAND, laizi="5")
    expect(table.page.locator("#advice")).to_contain_text("no rule for wild cards")
    table.shows(library("bombs >= 1", 17, 17, LANDLORD_HAND, either=True, wild="5"))
    table.enter("myPlay", "44")
    table.tap("play", "add-5", "add-9", "play", "add-3", "add-3", "play")
    expect(table.page.locator("#reason")).to_have_text("3 3 does not beat 5 9.")


@pytest.mark.parametrize(
    ("cards", "options", "legal"),
    [
        ("44", {"beat": "33"}, ["pair"]),
        ("44", {"beat": "44"}, []),
        ("44", {"beat": "3"}, []),
        ("3333", {"beat": "22"}, ["bomb"]),
        ("3333", {"beat": "4444"}, []),
        ("3333", {"beat": "4447", "wild": "7"}, ["bomb"]),
        ("3333", {"beat": "XD", "wild": "7"}, []),
        ("777888999TTT", {"beat": "333444555666:plane"}, ["plane"]),
        ("3334", {"without": ["triple_with_single"]}, []),
    ],
)
def test_which_kinds_may_follow_a_play(cards, options, legal):
    job = Job("/page/plays", {"game": "doudizhu", "cards": cards, **options})
    assert run_job(job)[1]["legal"] == legal
