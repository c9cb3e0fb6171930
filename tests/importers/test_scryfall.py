"""`--cards scryfall`, against a stand-in on this machine, with a clock that only sleep moves."""

import json
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from types import SimpleNamespace

import pytest

from drawodds import DrawoddsError, compare, odds
from drawodds.importers.facts import scryfall
from drawodds.web.jobs import Job, run_job
from tests.helpers.magic import write_facts
from tests.helpers.scryfall import CARDS, collection
from tests.helpers.site import serving

DECK = "12 Plains\n12 Island\n4 Nonesuch\n4 Up // Away\n28 Flood\nSideboard\n2 Owl\n"
LONG = "20 Plains\n" + "".join(f"1 Spell {number}\n" for number in range(80)) + "Commander: none"
LANDS = "count(land) >= 3"


class StandIn(SimpleHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.asked.append(
            SimpleNamespace(body=body, headers=self.headers, at=self.server.now)
        )
        forced = self.server.replies.pop(0) if self.server.replies else None
        status, answer = forced or collection(body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def service(tmp_path, monkeypatch):
    with serving(tmp_path, StandIn) as server:

        def sleep(seconds):
            server.now += seconds

        server.replies, server.now = [], 1e9
        monkeypatch.setattr(scryfall, "time", SimpleNamespace(time=lambda: server.now, sleep=sleep))
        monkeypatch.setattr(scryfall, "ADDRESS", f"{server.address}/cards/collection")
        monkeypatch.setattr(scryfall, "user_cache_path", lambda *_: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        yield server


def go_offline(service):
    service.shutdown()
    service.server_close()


def test_only_names_are_sent_and_the_answer_is_a_files(service, tmp_path, command):
    question, file = "pays('Flood') and has(instant)", write_facts(tmp_path / "cards.json", CARDS)
    result = odds(DECK, question, cards="scryfall")
    assert 0 < result.answers[0].fraction == odds(DECK, question, cards=file).answers[0].fraction
    assert "Nonesuch" in " ".join(result.setup.notes)
    (request,) = service.asked
    names = "Plains", "Island", "Nonesuch", "Up", "Flood"
    assert request.body == {"identifiers": [{"name": name} for name in names]}
    assert request.headers["user-agent"].startswith("drawodds/")
    assert request.headers["accept"] == request.headers["content-type"] == "application/json"
    assert "makes_u" in command("games", DECK, "--cards", "scryfall")[1]
    assert len(service.asked) == 1


def test_what_was_found_works_offline_and_a_new_card_says_why_not(service, refusal):
    online = odds(DECK, LANDS, cards="scryfall").probability
    go_offline(service)
    service.now += 1e7
    assert odds(DECK, LANDS, cards="scryfall").probability == online
    assert "cannot be reached" in refusal("odds", "4 Ford\n" + DECK, LANDS, "--cards", "scryfall")


def test_an_unknown_name_is_tried_again_after_a_day(service):
    for _ in range(2):
        odds(DECK, LANDS, cards="scryfall")
        service.now += 25 * 3600
    assert service.asked[1].body == {"identifiers": [{"name": "Nonesuch"}]}


def test_batches_keep_to_the_rate_and_a_429_holds_off_later_runs(service):
    service.replies += [None, (429, {})]
    for wait in (30, 20, 10):
        with pytest.raises(DrawoddsError, match=f"again in {wait} seconds"):
            odds(LONG, LANDS, cards="scryfall")
        service.now += 10
    compare([LONG, LONG], ask=LANDS, cards="scryfall")
    assert [(len(each.body["identifiers"]), each.at - 1e9) for each in service.asked] == [
        (75, 0),
        (6, 0.5),
        (6, 30.5),
    ]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((503, {}), "status 503"),
        ((200, "<html>"), "not a list of cards"),
        ((200, {"data": [{"name": "Plains"}]}), "not a list of cards"),
    ],
)
def test_a_bad_answer_is_named_and_not_kept(service, reply, cause):
    service.replies.append(reply)
    with pytest.raises(DrawoddsError, match=cause):
        odds(DECK, LANDS, cards="scryfall")
    assert odds(DECK, "count(land)", cards="scryfall").answers[0].mean == pytest.approx(2.8)


def test_a_damaged_copy_is_fetched_again(service, tmp_path):
    before = odds(DECK, LANDS, cards="scryfall").probability
    (tmp_path / "cache" / "scryfall.json").write_text('{"cards": {"pl')
    assert odds(DECK, LANDS, cards="scryfall").probability == before
    assert len(service.asked) == 2


def test_nothing_else_goes_online(service, monkeypatch):
    file = write_facts(Path("scryfall"), CARDS)
    questions = Path("questions.toml")
    questions.write_text(f'format = 1\ncards = "scryfall"\n[[ask]]\nis = "{LANDS}"')
    chance = odds(DECK, LANDS, cards=file).probability
    assert compare(DECK, questions=questions).lines[0].answers[0].probability == chance

    def requested(cards):
        return run_job(Job("/api/odds", {"game": DECK, "question": LANDS, "cards": cards}))

    for named in ("scryfall", "./scryfall"):
        assert "cannot name a file" in requested(named)[1]["error"]
    assert requested({"title": "scryfall", "text": ""})[0] == 400
    sent = {"title": "scryfall", "text": json.dumps(CARDS)}
    assert requested(sent)[1]["answers"][0]["probability"] == chance
    monkeypatch.setenv("DRAWODDS_CARDS", "scryfall")
    assert odds(DECK, LANDS).probability == chance
    assert service.asked == []
