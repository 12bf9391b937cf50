"""The forms of bullets in flight, and of what fires them."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.combat.bullets import Bullets
from aggro.combat.gun import Gun
from aggro.combat.magazine import Magazine
from aggro.saving.form import Form, Misfit, Part, Values


class BulletsForm(Form):
    def given(self, owner: Bullets) -> Values:
        return {"level": owner._level}

    def make(self, given: Values) -> Any:
        return self.construct(given["level"])

    def mend(self, owner: Bullets) -> None:
        owner._rounds = {}  # They hold the numbers of teams, which may now be dealt differently.


class MagazineForm(Part):
    """Only the live rows are kept."""

    def read(self, owner: Magazine, portable: bool) -> Values:
        values = super().read(owner, portable)
        for name, (column, width) in self._columns(owner).items():
            values[name] = array(column.format, column[: width * owner.count].tobytes())
        return values

    def write(self, owner: Magazine, values: Values) -> None:
        count = values["count"]
        for name, (column, width) in self._columns(owner).items():
            if len(values[name]) != width * count or len(values["rounds"]) != count:
                raise Misfit(f"the bullets' {name} don't match their count")
            values[name] += array(column.format, [0]) * (width * 64)
        super().write(owner, values)

    def _columns(self, owner: Magazine) -> dict[str, tuple[Any, int]]:
        """Each array, and how many of its numbers make a row."""
        views = {
            name: memoryview(column)
            for name in self.fields
            if not isinstance(column := getattr(owner, name), int | list)
        }
        return {name: (view, len(view) // len(owner.ages)) for name, view in views.items()}


class GunForm(Form):
    def given(self, owner: Gun) -> Values:
        return {"level": owner._level, "pattern": owner._pattern}

    def make(self, given: Values) -> Any:
        return self.construct(given["level"], given["pattern"])
