"""The report as one page, which runs no script. Its findings link to the replays beside it."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib.resources import files
from string import Template

from aggro.tools.playtests.causes import Cause, causes_of
from aggro.tools.playtests.coverage import Coverage
from aggro.tools.playtests.plots import plots
from aggro.tools.playtests.results import (
    COLUMNS,
    NOTE,
    OUTCOMES,
    Finding,
    Report,
    RunGroup,
    groups_of,
    heading_of,
    label_of,
    row_of,
    verdict_of,
)

_MOST_CAUSES, _MOST_SEEDS = 100, 200
_FINDINGS_OPEN, _MOST_FINDINGS = 2, 50  # For each cause.


def page_of(report: Report, title: str, coverage: Mapping[str, Coverage]) -> str:
    groups = groups_of(report)
    rows = [_row("th", [heading_of(report), *COLUMNS])]
    rows += [_row("td", [group.label, *row_of(group)]) for group in groups]
    causes = causes_of(report.findings)
    findings = [*map(_cause, causes[:_MOST_CAUSES]), _left_out(len(causes) - _MOST_CAUSES)]
    figures = [_figure(*plot) for plot in plots(report, groups, coverage)] if groups else []
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return Template(template).substitute(
        title=escape(title),
        mood="bad" if report.findings else "good",
        verdict=escape(verdict_of(report)),
        rows="\n".join(rows),
        note=escape(NOTE),
        seeds="\n".join(line for group in groups for line in _seeds(group)),
        figures="\n".join(figures),
        findings="\n".join(["<h2>Findings, by cause</h2>", *findings] if causes else []),
    )


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _seeds(group: RunGroup) -> Iterator[str]:
    for outcome, words in OUTCOMES.items():
        if seeds := [str(run.seed) for run in group.runs if run.outcome == outcome]:
            listed = ", ".join(seeds[:_MOST_SEEDS]) + ", …" * (len(seeds) > _MOST_SEEDS)
            yield f"<li>{escape(group.label)}, {words.lower()}: {listed}</li>"


def _figure(title: str, png: bytes) -> str:
    image = f'<img alt="{escape(title)}" src="data:image/png;base64,{b64encode(png).decode()}">'
    return f"<figure><figcaption>{escape(title)}</figcaption>{image}</figure>"


def _cause(cause: Cause) -> str:
    items = list(map(_finding, cause.findings[:_MOST_FINDINGS]))
    parts = [f"<h3>{escape(str(cause))}</h3>", f'<p class="tally">{escape(cause.tally)}</p>']
    parts.append(f"<ul>{''.join(items[:_FINDINGS_OPEN])}</ul>")
    if rest := "".join(items[_FINDINGS_OPEN:]):
        summary = f"<summary>The other {len(cause.findings) - _FINDINGS_OPEN:,}</summary>"
        left_out = _left_out(len(cause.findings) - _MOST_FINDINGS)
        parts.append(f"<details>{summary}<ul>{rest}</ul>{left_out}</details>")
    return f'<section class="cause">{"".join(parts)}</section>'


def _left_out(count: int) -> str:
    return f"<p>And {count:,} more, which <code>--json</code> lists.</p>" if count > 0 else ""


def _finding(finding: Finding) -> str:
    run = ", ".join(filter(None, [f"seed {finding.seed}", finding.bot, label_of(finding.setting)]))
    words = escape(str(finding).removeprefix(f"{finding.watcher}: "))
    if finding.replay is not None:
        words = f'<a href="{escape(finding.replay)}" title="Watch the replay">{words}</a>'
    why = f"<pre>{escape(finding.why)}</pre>" if finding.why else ""
    repeat = f"<p>Repeat it: <code>{escape(finding.command or '')}</code></p>"
    details = f"<details><summary>Why, and how to repeat it</summary>{why}{repeat}</details>"
    return f"<li>{words} <small>{escape(run)}</small>{details}</li>"
