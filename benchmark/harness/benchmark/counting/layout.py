"""What the order and the alignment of blocks cost: taken branches, and inner loops' turns."""
from collections.abc import Sequence

from .assembly import Ending, Run


def taken_branches(runs: Sequence[Run], counts: Sequence[int], number: int) -> int:
    """Calls and returns do not count, but a tail call is a jump."""
    if runs[number].ending is Ending.BRANCH:
        return counts[number] - counts[number + 1]
    return counts[number] if runs[number].ending is Ending.JUMP else 0


def aligned_turns(runs: Sequence[Run], counts: Sequence[int], header: int) -> int:
    """Follows the turns that fall into an unaligned header up to where they had jumped to.

    In a rotated loop that is the top block, which LLVM aligns in the header's place."""
    turns, number = counts[header], header
    while turns and not runs[number].is_aligned:
        above = runs[number - 1]
        if above.loop != runs[header].loop or above.ending in (Ending.JUMP, Ending.RETURN):
            return 0
        turns = turns * min(counts[number - 1], counts[number]) // counts[number]
        number -= 1
    return turns


def layout_figures(runs: Sequence[Run], counts: Sequence[int], number: int) -> dict[str, int]:
    figures = {"taken_branches": taken_branches(runs, counts, number)}
    if runs[number].is_inner_header:
        figures |= {"turns": counts[number], "aligned_turns": aligned_turns(runs, counts, number)}
    return figures
