"""Small decks, deals and questions from the whole grammar, and their answers by brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

from hypothesis import reject
from hypothesis import strategies as st

from drawodds import DrawoddsError
from drawodds.asking.options import Options
from drawodds.asking.situating import read_game, situate_question
from drawodds.questions.evaluate import evaluate
from drawodds.questions.ratio import Ratio

RANKS, SUITS = "ABCD", "xy"
ROWS = [
    '["A", "B", "C", "D"]',
    '["D", "A", "B", "C", "D"]',
    '["B", "C", "D"]',
    '[["A", "B"], ["C", "D"]]',
]


def game_file(random):
    cards = random.sample([*product(RANKS, SUITS), ("D", None)], random.randint(4, 7))
    lines = [
        "format = 1",
        f"attributes.rank = {{ order = {list(RANKS)}, row = {random.choice(ROWS)} }}",
        f"attributes.suit.order = {list(SUITS)}",
        'attributes.points = { from = "rank", values = { A = 3, B = -2, C = 1 }, default = 0 }',
        "seats.p = 1",
        "plays.single.copies = 1",
        "plays.chain = { copies = 1, chain = 2 }",
        "plays.winged = { copies = 2, wings = 1, power = 1 }",
        "plays.top = { values = ['A', 'D'], power = 2 }",
    ]
    deck = []
    for rank, suit in cards:
        copies = random.choice([1, 1, 2, 3]) if len(deck) < 6 else 1
        deck += [rank + (suit or "")] * copies
        lines += ["[[cards]]", f"rank = '{rank}'", f"copies = {copies}"]
        lines += [f"suit = '{suit}'"] if suit else []
    return "\n".join(lines), deck


class Grammar:
    def __init__(self, random, seats, cards=("Ax", "Bx")):
        self.random, self.seats, self.cards = random, seats, cards

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def comparison(self):
        return self.pick(">=", ">=", "==", "<", "!=", ">", "<=")

    def condition(self):
        return self.pick(
            lambda: f"rank {self.comparison()} '{self.pick(*RANKS[1:3])}'",
            lambda: f"suit {self.pick('==', '!=')} {self.pick(*SUITS)}",
            lambda: f"points {self.comparison()} 1",
            lambda: f"rank in ('A', '{self.pick(*RANKS)}')",
            lambda: f"not {self.pick(*RANKS, *SUITS)}",
            lambda: f"({self.condition()} {self.pick('and', 'or')} {self.condition()})",
        )

    def function(self, where=None):
        where = [where] if where else self.pick([], [], lambda: [self.condition()])
        by, copies = self.pick([], [], ["by=suit"], ["by=points"]), self.pick("1", "1", "2")
        wild = self.pick([], lambda: [f"wild={self.condition()}"])
        forms = {
            "count": where,
            "total": ["points", *where],
            "sets": [copies, *where, *by, *wild],
            "run": [copies, *where, *by, *wild],
            "most": where + by + wild,
            "high": [self.pick("1", "'11'", "'21'"), *where, *by],
            "high_run": [copies, *where, *by],
            "fewest": where + by,
            "has": [*where, self.condition(), f"{copies}*({self.condition()})"],
            "shape": [self.pick("'1x'", "'0-x'", "'11'", "'21'"), *where, *by],
            "beats": [repr(",".join(self.random.sample(self.cards, self.pick(1, 1, 1, 2))))],
        }
        name = self.pick(*forms)
        arguments = forms[name]
        pooled = self.random.sample(self.seats, self.random.randint(1, len(self.seats)))
        seat = self.pick("", f"{pooled[0]}.", f"({' + '.join(pooled)}).")
        return f"{seat}{name}({', '.join(arguments)})"

    def number(self, depth):
        if depth == 0:
            return self.function()

        def inner():
            return self.number(depth - 1)

        return self.pick(
            self.function,
            lambda: f"({inner()} {self.pick('+', '+', '-', '*')} {inner()})",
            lambda: f"({inner()} {self.pick('//', '%', '*', '-')} {self.pick(2, 3, -2, 1000)})",
            lambda: f"{self.pick('min', 'max')}({inner()}, {self.pick(inner, 1, 2)})",
            lambda: f"{self.pick('abs', '-', 'sum', 'min', 'max')}({inner()})",
            lambda: f"({inner()} if {self.truth(depth - 1)} else {inner()})",
            lambda: f"{self.pick('sum', 'max')}({self.function('suit == s')} for s in suit)",
            lambda: f"({self.truth(depth - 1)} + {inner()})",
        )

    def truth(self, depth):
        def bound():
            return self.random.randint(0, 3)

        if depth == 0:
            return f"({self.function()} {self.comparison()} {bound()})"
        return self.pick(
            lambda: f"({self.number(depth)} {self.comparison()} {bound()})",
            lambda: f"({self.number(depth - 1)} {self.comparison()} {self.number(depth - 1)})",
            lambda: f"(1 <= {self.number(depth - 1)} < {bound() + 2})",
            lambda: f"({self.number(depth - 1)} {self.pick('in', 'not in')} (0, 2))",
            lambda: f"({self.truth(depth - 1)} {self.pick('and', 'or')} {self.truth(depth - 1)})",
            lambda: f"{self.pick('any', 'all')}({self.truth(depth - 1)})",
            lambda: f"(not {self.truth(depth - 1)})",
            lambda: f"any({self.function('rank == r')} >= 2 for r in ('A', 'C'))",
        )


def random_case(random):
    """The arguments of `odds` or `simulate`."""
    game, deck = game_file(random)
    cards = list(deck)
    random.shuffle(deck)
    seen = [deck.pop() for _ in range(random.choice([0, 0, 1, 2]))]
    deal, holds, free = {}, {}, len(deck)
    for seat in "pqr"[: random.randint(1, 3)]:
        size = random.randint(min(free, 1), min(free, 4))
        free -= size
        holds[seat] = Counter(deck.pop() for _ in range(min(size, random.choice([0, 0, 1, 2]))))
        sweeps = seat == "p" and random.random() < 0.2
        deal[seat] = range(holds[seat].total(), size + 1) if sweeps else size
    grammar = Grammar(random, list(deal), cards)
    question = random.choice([grammar.number, grammar.truth])(random.randint(0, 3))
    if random.random() < 0.1:
        question = f"{grammar.number(1)} / (2 * {grammar.number(0)} - 3)"
    given = [grammar.truth(random.randint(0, 1))] if random.random() < 0.25 else []
    situation = {"deal": deal, "holds": holds, "seen": Counter(seen), "given": given}
    return {"game": game, "question": question, **situation}


cases = st.randoms(use_true_random=True).map(random_case)


def every_deal(table, sizes):
    def deals(cards, seat):
        if seat == len(sizes):
            yield ()
            return
        held = table.held[seat]
        for chosen in combinations(cards, sizes[seat] - sum(held)):
            kinds = Counter(kind for kind, _ in chosen)
            hand = tuple(copies + kinds[kind] for kind, copies in enumerate(held))
            for others in deals([card for card in cards if card not in chosen], seat + 1):
                yield (hand, *others)

    cards = [(kind, copy) for kind, copies in enumerate(table.pile) for copy in range(copies)]
    return Counter(deals(cards, 0))


def value_of(question, hands):
    if isinstance(question, Ratio):
        return Fraction(evaluate(question.numerator, hands), evaluate(question.denominator, hands))
    return evaluate(question, hands)


def brute_force(case):
    """For each answer, the chance of each value. A question refused as a slip is skipped."""
    options = Options({name: case[name] for name in ("deal", "holds", "seen", "given")})
    game = read_game(case["game"])
    try:
        situation, queries = situate_question(game, options, case["question"])
    except DrawoddsError:
        reject()
    answers = []
    for sizes in situation.table.sizes:
        deals = every_deal(situation.table, sizes)
        for query in queries.by_seat.values():
            ways = Counter()
            for hands, count in deals.items():
                if query.given is None or evaluate(query.given, hands):
                    ways[value_of(query.question, hands)] += count
            answers.append({value: Fraction(count, ways.total()) for value, count in ways.items()})
    if not any(answers):
        reject()
    return answers


def chances(answer):
    """An answer in the form of `brute_force`."""
    if answer.distribution is not None:
        return {o.value: o.fraction or Fraction(o.hits, answer.trials) for o in answer.distribution}
    if answer.probability is None:
        return {}
    true = answer.fraction if answer.trials is None else Fraction(answer.hits, answer.trials)
    return {value: chance for value, chance in {0: 1 - true, 1: true}.items() if chance}
