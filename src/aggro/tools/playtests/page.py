"""The report as one page, which needs no other file and runs no script."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from aggro.tools.playtests.coverage import Coverage
from aggro.tools.playtests.plots import plots
from aggro.tools.playtests.results import (
    COLUMNS,
    Finding,
    Report,
    groups_of,
    heading_of,
    label_of,
    row_of,
    verdict_of,
)

_MOST_FINDINGS = 200


def page_of(report: Report, title: str, coverage: Mapping[str, Coverage]) -> str:
    groups = groups_of(report)
    rows = [_row("th", [heading_of(report), *COLUMNS])]
    rows += [_row("td", [group.label, *row_of(group)]) for group in groups]
    findings = [_finding(finding) for finding in report.findings[:_MOST_FINDINGS]]
    if len(report.findings) > _MOST_FINDINGS:
        findings.append(f"<p>And {len(report.findings) - _MOST_FINDINGS:,} more.</p>")
    figures = [_figure(*plot) for plot in plots(report, groups, coverage)] if groups else []
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return Template(template).substitute(
        title=escape(title),
        mood="bad" if report.findings else "good",
        verdict=escape(verdict_of(report)),
        rows="\n".join(rows),
        figures="\n".join(figures),
        findings="\n".join(findings),
    )


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _figure(title: str, png: bytes) -> str:
    image = f'<img alt="{escape(title)}" src="data:image/png;base64,{b64encode(png).decode()}">'
    return f"<figure><figcaption>{escape(title)}</figcaption>{image}</figure>"


def _finding(finding: Finding) -> str:
    run = ", ".join(filter(None, [f"seed {finding.seed}", finding.bot, label_of(finding.setting)]))
    parts = [f"<summary>{escape(str(finding))} <small>{escape(run)}</small></summary>"]
    if finding.why:
        parts.append(f"<pre>{escape(finding.why)}</pre>")
    parts.append(f"<p>Repeat it: <code>{escape(finding.command or '')}</code></p>")
    if finding.recording is not None:
        link = f'<a href="{quote(Path(finding.recording).name)}">{escape(finding.recording)}</a>'
        parts.append(f"<p>Watch it: <code>aggro inspect {link}</code></p>")
    return f"<details>{''.join(parts)}</details>"
