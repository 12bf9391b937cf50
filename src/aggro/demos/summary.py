"""A session's summary, as tables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text


def print_summary(title: str, summary: Mapping[str, Any]) -> None:
    facts = {name: value for name, value in summary.items() if name not in ("states", "events")}
    states = {name: f"{seconds:,.1f}" for name, seconds in summary["states"].items()}
    events = {name: f"{count:,}" for name, count in summary["events"].items()}
    tables = [_table("State", "Enemy-seconds", states), _table("Event", "Count", events)]
    console = Console(highlight=False)
    console.print(Text(title, style="bold"))
    grid = Table.grid(padding=(0, 2))
    for name, value in facts.items():
        if value is not None:
            grid.add_row(Text(name.replace("_", " "), style="dim"), Text(_plain(value)))
    console.print(grid, Columns(tables))


def _plain(value: Any) -> str:
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value)


def _table(names: str, values: str, rows: Mapping[str, str]) -> Table:
    table = Table(box=box.ROUNDED)
    table.add_column(names, style="cyan")
    table.add_column(values, justify="right")
    for name, value in rows.items():
        table.add_row(Text(name), value)
    return table
