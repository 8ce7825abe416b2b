"""A table, and how it is printed."""
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Cell = str | int | float | None


def show(cell: Cell, decimals: int) -> str:
    if isinstance(cell, str):
        return re.sub(r"[\\|<*`[]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(cell.split()))
    if isinstance(cell, float):
        return f"{cell:.{decimals}f}"
    return "" if cell is None else f"{cell:,}"


@dataclass(frozen=True)
class Table:
    """The first `labels` columns name a row. Rows and columns without a figure are left out."""
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1
    decimals: int = 3

    def filled_rows(self) -> list[Sequence[Cell]]:
        return [row for row in self.rows if any(cell is not None for cell in row[self.labels:])]

    def markdown(self) -> str:
        rows = self.filled_rows()
        columns = [index for index in range(len(self.header))
                   if any(row[index] is not None for row in rows)]
        header, *body = ([show(row[index], self.decimals) for index in columns]
                         for row in (self.header, *rows))
        rule = ["---" if index < self.labels else "---:" for index in columns]
        return "".join(f"| {' | '.join(cells)} |\n" for cells in (header, rule, *body))


def print_tables(tables: Iterable[Table]) -> None:
    for table in tables:
        if table.filled_rows():
            print(f"\n### {show(table.title, 0)}\n\n{table.markdown()}", end="", flush=True)
