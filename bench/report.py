"""Prints tables, in Markdown, as they come, and keeps everything for the JSON file."""

import textwrap
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Target:
    measure: str
    found: float
    unit: str
    at_least: float | None
    at_most: float | None
    met: bool | None
    """None where this run's sizes or rivals are not those that the target was set for."""

    @property
    def row(self):
        bound = ("at most", self.at_most) if self.at_least is None else ("at least", self.at_least)
        verdict = {True: "met", False: "MISSED", None: "not judged"}[self.met]
        found = f"{figure(self.found)} {self.unit}"
        return [self.measure, found, f"{bound[0]} {figure(bound[1])} {self.unit}", verdict]


class Report:
    def __init__(self):
        self.versions, self.sections, self.skipped, self.failed = {}, {}, {}, {}
        self.targets = []
        self.bars = None
        """What the chart shows."""

    def begin(self, name):
        self._section = self.sections[name] = {"tables": [], "rounds": {}}
        self._first_target = len(self.targets)

    def end(self, seconds):
        self._section["seconds"] = round(seconds, 1)
        print_targets(self.targets[self._first_target :])

    def keep(self, rounds):
        self._section["rounds"].update(rounds)

    def table(self, title, method, columns, rows):
        rows = list(rows)
        table = {"title": title, "method": method, "columns": columns, "rows": rows}
        self._section["tables"].append(table)
        print(f"\n## {title}\n\n{textwrap.fill(method, 100)}")
        _print_table(columns, rows)

    def target(self, measure, found, unit, *, at_least=None, at_most=None, judged=True):
        met = found <= at_most if at_least is None else found >= at_least
        self.targets.append(
            Target(measure, found, unit, at_least, at_most, met if judged else None)
        )

    def skip(self, what, why):
        if what not in self.skipped:
            self.skipped[what] = str(why)
            print(f"\nSkipped: {what}, since {why}", flush=True)

    def fail(self, what, why):
        self.failed[what] = str(why)
        print(f"\nFAILED: {what}. {why}", flush=True)

    def as_json(self):
        return {
            "versions": self.versions,
            "targets": [asdict(target) for target in self.targets],
            "skipped": self.skipped,
            "failed": self.failed,
            "sections": self.sections,
        }


def print_targets(targets):
    if targets:
        _print_table(["Measure", "Found", "Target", "Verdict"], [target.row for target in targets])


def figure(value):
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _print_table(columns, rows):
    lines = [columns, *([figure(value) for value in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    numeric = [not any(isinstance(row[at], str) for row in rows) for at in range(len(columns))]
    print()
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        padded = (cell.rjust(width) if right else cell.ljust(width) for cell, width, right in cells)
        print("|", " | ".join(padded), "|", flush=True)
