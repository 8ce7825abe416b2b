"""Prints a made-up project's history, for git fast-import."""
import random
import sys

DICE = random.Random(sys.argv[1])
NAMES = ["".join(DICE.choices("etaoinshrdlu", k=DICE.randint(3, 9))) for _ in range(500)]
SHAPES = ["  {0} = {1}({2}, {3});", "  if ({0} < {3}) {{", "  }}", "", "  return {0};",
          "static int {0}(struct {1} *{2}) {{", "  /* The {0} of {1} is not {2}. */"]


def lines(count: int) -> list[str]:
    return [DICE.choice(SHAPES).format(*DICE.choices(NAMES, k=3), DICE.randrange(999))
            for _ in range(count)]


def data(text: str) -> str:
    return f"data {len(text)}\n{text}"


files = {f"part{number % 7}/file{number}.c": lines(DICE.randint(100, 900)) for number in range(60)}
for number in range(1200):
    print(f"commit refs/heads/main\ncommitter A <a@example.invalid> {10 ** 9 + number * 999} +0000")
    print(data(f"Change {DICE.choice(NAMES)}"))
    for name in DICE.sample(list(files), 3) if number else files:
        for _ in range(DICE.randint(1, 5)):
            start, other = DICE.randrange(len(files[name])), DICE.choice(list(files.values()))
            added = lines(DICE.randint(1, 9)) if DICE.randrange(5) else other[start:start + 9]
            files[name][start:start + DICE.randint(0, 8)] = added
        print(f"M 644 inline {name}\n" + data("\n".join(files[name]) + "\n"))
