"""Six kinds of everyday work for the interpreter, mostly through its standard library."""
import ast
import difflib
import heapq
import json
import pickle
import random
import re
import sys
import textwrap
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

DICE = random.Random(sys.argv[1])
WORDS = ["".join(DICE.choices("etaoinshrdlu", k=DICE.randint(2, 9))) for _ in range(2000)]


@dataclass
class Body:
    place: complex
    speed: complex
    mass: float

    def pull(self, other: "Body") -> complex:
        apart = other.place - self.place
        return apart * other.mass / (abs(apart) + 0.1) ** 3


def simulate() -> object:
    bodies = [Body(complex(DICE.random(), DICE.random()), 0j, DICE.random()) for _ in range(30)]
    for _ in range(700):
        for body in bodies:
            body.speed += 0.001 * sum(body.pull(other) for other in bodies if other is not body)
        for body in bodies:
            body.place += 0.001 * body.speed
    return bodies


def find_paths() -> object:
    tolls = {(x, y): DICE.randint(1, 9) for x in range(250) for y in range(250)}

    def neighbours(x: int, y: int) -> Iterator[tuple[int, int]]:
        yield from filter(tolls.__contains__, ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))

    best, queue = {}, [(0, (0, 0))]
    while queue:
        cost, place = heapq.heappop(queue)
        if place not in best:
            best[place] = cost
            for step in neighbours(*place):
                heapq.heappush(queue, (cost + tolls[step], step))
    return sum(best.values())


def edit_text() -> object:
    lines = textwrap.wrap(" ".join(DICE.choices(WORDS, k=120000)))
    edited = [re.sub(r"\b(\w)(\w*)th\b", r"\2\1", line) for line in lines]
    common = Counter(word.title() for line in edited for word in line.split()).most_common(20)
    return common, list(difflib.unified_diff(lines, edited))


def store_records() -> object:
    records = [{"id": number, "name": f"{DICE.choice(WORDS)}-{number:05}", "price": DICE.random(),
                "tags": DICE.sample(WORDS, 3)} for number in range(8000)]
    for _ in range(6):
        records = pickle.loads(pickle.dumps(json.loads(json.dumps(records))))
        records.sort(key=lambda record: str(record["tags"]))
    return json.dumps(records, indent=1)


def translate() -> object:
    source = "\n".join(
        f"def f_{name}(a, *b):\n    return [a.x_{name} + {len(name)} * c for c in b if c != a]"
        for name in WORDS)
    tree = ast.parse(source)
    return len(compile(tree, "made", "exec").co_consts), ast.unparse(tree)


def calculate() -> object:
    total = sum(Fraction(DICE.randint(1, 99), number) for number in range(1, 12000))
    return pow(3, DICE.getrandbits(4000), total.denominator >> 13000 | 1)


for work in (simulate, find_paths, edit_text, store_records, translate, calculate):
    print(work.__name__, zlib.crc32(repr(work()).encode()))
