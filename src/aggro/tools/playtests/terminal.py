"""A playtest's report, printed as tables in a terminal."""

from __future__ import annotations

from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from aggro.tools.playtests.results import (
    COLUMNS,
    Finding,
    Report,
    groups_of,
    heading_of,
    row_of,
    verdict_of,
)

_MOST_FINDINGS, _MOST_PARTS = 5, 6


def print_report(title: str, report: Report, page: Path) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    groups = groups_of(report)
    figures, shares = _table(heading_of(report), *COLUMNS), _table("")
    shares.add_column("Damage to the player in a run")
    shares.add_column("Enemies' time")
    for group in groups:
        figures.add_row(group.label, *row_of(group))
        damage = [f"{name} {amount:,.1f}" for name, amount in group.damage().items()]
        states = [f"{name} {share:.0%}" for name, share in group.states().items() if share > 0.005]
        shares.add_row(group.label, *(", ".join(each[:_MOST_PARTS]) for each in (damage, states)))
    console.print(Text(f"Playtest of {title}", style="bold"), figures, shares)
    for finding in _a_sample_of(report.findings):
        console.print(Text(f"\n{finding}", style="bold red"))
        lines = [*finding.why.splitlines(), f"Repeat it: {finding.command}"]
        if finding.recording is not None:
            lines.append(f"Watch it:  aggro inspect {finding.recording}")
        console.print("\n".join(f"  {line}" for line in lines), soft_wrap=True)
    console.print(Text(f"\n{verdict_of(report)}", style="red" if report.findings else "green"))
    console.print(f"The whole report is in {page}", soft_wrap=True)


def _table(heading: str, *columns: str) -> Table:
    table = Table(box=box.ROUNDED)
    table.add_column(heading.replace(".", " "), style="cyan", overflow="fold")
    for column in columns:
        table.add_column(column, justify="right")
    return table


def _a_sample_of(findings: tuple[Finding, ...]) -> list[Finding]:
    """The first from each watcher, and then others while there is room."""
    firsts = list({finding.watcher: finding for finding in reversed(findings)}.values())
    others = [finding for finding in findings[: 2 * _MOST_FINDINGS] if finding not in firsts]
    return firsts + others[: max(_MOST_FINDINGS - len(firsts), 0)]
