"""A playtest's report, printed as tables in a terminal."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import urljoin

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from aggro.tools.playtests.causes import causes_of
from aggro.tools.playtests.results import (
    COLUMNS,
    NOTE,
    Finding,
    Report,
    groups_of,
    heading_of,
    row_of,
    verdict_of,
)

_MOST_CAUSES, _MOST_EXAMPLES, _MOST_PARTS = 20, 5, 6
_TIMES = COLUMNS.index("Detected in")  # They get their own table, so that 80 columns will do.


def print_report(title: str, report: Report, page: Path) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    groups = groups_of(report)
    outcomes = _table(heading_of(report), *COLUMNS[:_TIMES])
    times, shares = _table("", *COLUMNS[_TIMES:]), _table("")
    shares.add_column("Damage to the player in a run")
    shares.add_column("Enemies' time")
    for group in groups:
        outcomes.add_row(group.label, *row_of(group)[:_TIMES])
        times.add_row(group.label, *row_of(group)[_TIMES:])
        damage = [f"{name} {amount:,.1f}" for name, amount in group.damage().items()]
        states = [f"{name} {share:.0%}" for name, share in group.states().items() if share > 0.005]
        shares.add_row(group.label, *(", ".join(each[:_MOST_PARTS]) for each in (damage, states)))
    console.print(Text(f"Playtest of {title}", style="bold"), outcomes, times, shares)
    console.print(NOTE, style="dim")
    for number, cause in enumerate(causes_of(report.findings)[:_MOST_CAUSES]):
        console.print(Text(f"\n{cause} ({cause.tally})", style="bold red"), soft_wrap=True)
        if number < _MOST_EXAMPLES:
            lines = _example(cause.findings[0], page)
            console.print("\n".join(f"  {line}" for line in lines), soft_wrap=True)
    console.print(Text(f"\n{verdict_of(report)}", style="red" if report.findings else "green"))
    console.print(f"The whole report is in {page}", soft_wrap=True)


def _table(heading: str, *columns: str) -> Table:
    table = Table(box=box.ROUNDED)
    table.add_column(heading.replace(".", " "), style="cyan", overflow="fold")
    for column in columns:
        table.add_column(column, justify="right")
    return table


def _example(finding: Finding, page: Path) -> list[str]:
    lines = [str(finding), *finding.why.splitlines(), f"Repeat it: {finding.command}"]
    if finding.replay is not None:
        lines.append(f"Watch it:  {urljoin(page.resolve().as_uri(), finding.replay)}")
    return lines
