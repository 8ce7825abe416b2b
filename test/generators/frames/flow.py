"""Gives each decision of a function some bits of its argument `path`, and finds paths to run."""
import random
from dataclasses import dataclass

PATH_BITS = 62
# Where an outcome leads, if not to a block.
NEXT_DECISION, OUT = -1, -2
WALKS = 150


@dataclass(frozen=True, eq=False)
class Outcome:
    bits: int
    leads_to: int = NEXT_DECISION


@dataclass(frozen=True)
class Decision:
    # The usual one comes first.
    outcomes: list[Outcome]
    # The bits of the path that lead here from the block's start.
    reached_by: int


class Flow:
    """Each block is a row of decisions. Outcomes lead only to later blocks."""

    def __init__(self, blocks: int) -> None:
        self.decisions: list[list[Decision]] = [[] for _ in range(blocks)]
        self.bits_taken = 0

    def take_bits(self, count: int) -> int:
        """Returns the number of the lowest. A long function uses some twice."""
        if self.bits_taken + count > PATH_BITS:
            self.bits_taken = 0
        self.bits_taken += count
        return self.bits_taken - count

    def add(self, block: int, outcomes: list[Outcome], reached_by: int = 0) -> None:
        self.decisions[block].append(Decision(outcomes, reached_by))

    def walk(self, rng: random.Random) -> tuple[int, set[Outcome]]:
        """Returns a random path, and the outcomes on it."""
        path, taken = 0, set()
        block, calm = 0, rng.choice((0, 0.4, 0.8))
        while block != OUT:
            row, block = self.decisions[block], OUT
            for each in row:
                if each.reached_by & ~path:
                    continue
                is_calm = not each.reached_by and rng.random() < calm
                outcome = each.outcomes[0] if is_calm else rng.choice(each.outcomes)
                path |= outcome.bits
                taken.add(outcome)
                if outcome.leads_to != NEXT_DECISION:
                    block = outcome.leads_to
                    break
        return path, taken

    def choose_paths(self, rng: random.Random) -> list[int]:
        """The usual path, and a few that together take every outcome that random walks reach."""
        walks = [self.walk(rng) for _ in range(WALKS)]
        paths, covered = {0}, set[Outcome]()
        while True:
            path, taken = max(walks, key=lambda walk: len(walk[1] - covered))
            if taken <= covered:
                return sorted(paths)
            paths.add(path)
            covered |= taken
