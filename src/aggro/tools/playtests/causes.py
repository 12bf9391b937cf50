"""Findings that are most likely one fault, gathered so that a report can count them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from aggro.tools.playtests.results import Finding, counted, label_of

_NUMBER = re.compile(r"((?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?!\w))")
_OTHER = re.compile(r"\bwith enemy \d+")
_FRAME = re.compile(r'^  File ".*", line \d+', re.MULTILINE)


@dataclass(frozen=True)
class Cause:
    """What one watcher saw of one kind of enemy, in words that differ only in their numbers."""

    findings: list[Finding]

    def __str__(self) -> str:
        first = self.findings[0]
        pieces = zip(*(_pieces(each) for each in self.findings), strict=True)
        words = "".join(_span(each) if at % 2 else each[0] for at, each in enumerate(pieces))
        return f"{first.watcher}: {' '.join(filter(None, [_kind(first), words]))}"

    @property
    def tally(self) -> str:
        """How often it was found and, if settings were varied, with which."""
        runs = {(each.seed, label_of(each.setting)) for each in self.findings}
        settings = Counter(label for _, label in sorted(runs) if label).most_common()
        shares = "; ".join(f"{count:,} with {label}" for label, count in settings)
        total = f"{counted(len(self.findings), 'finding')} in {counted(len(runs), 'run')}"
        return f"{total}: {shares}" if shares else total


def causes_of(findings: Iterable[Finding]) -> list[Cause]:
    """The commonest comes first."""
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for each in findings:
        # Two errors with one message are still two faults if different lines raised them.
        raised_at = _FRAME.findall(each.why)[-1:] if each.watcher == "error" else []
        key = (each.watcher, _kind(each), "".join(raised_at), *_pieces(each)[::2])
        groups.setdefault(key, []).append(each)
    return [Cause(group) for group in sorted(groups.values(), key=len, reverse=True)]


def _pieces(finding: Finding) -> list[str]:
    """Its message, cut so that the odd pieces are numbers. An id is no amount, so it goes."""
    return _NUMBER.split(_OTHER.sub("with another enemy", finding.message))


def _kind(finding: Finding) -> str:
    return (finding.enemy or "").rpartition(" ")[0]


def _span(numbers: tuple[str, ...]) -> str:
    least, most = min(numbers, key=float), max(numbers, key=float)
    return least if least == most else f"{least} to {most}"
