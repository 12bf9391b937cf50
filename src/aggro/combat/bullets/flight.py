"""One step of every bullet's flight: steering, moving, and what it runs into."""

from __future__ import annotations

from typing import Any

from aggro.base.checks import LARGEST
from aggro.base.events import Hit, Shot
from aggro.base.numeric import ceil, sqrt
from aggro.base.place import Place
from aggro.base.random import Random
from aggro.base.trig import atan2, cos, sin
from aggro.combat.bullets.hitboxes import Hitboxes
from aggro.combat.bullets.magazine import COLUMNS, Magazine, Round
from aggro.combat.patterns.pattern import Aim, shots_between
from aggro.space.layers import mask_of
from aggro.space.space import Space
from aggro.state.declaration import Fact, Facts, Theirs, declare, slot
from aggro.state.facts import Inline, slots

_new = tuple.__new__
_SLICES_A_SECOND = 60.0  # A curve is flown in straight slices, however long the frame.
_SAMPLES = 32


class Flight:
    """Moves the bullets of one ``Bullets``. ``x0`` to ``y1`` are the bounds that they keep to."""

    __slots__ = (
        "_axes", "_fragments", "_hits", "_mask", "_space", "_walled", "bodies", "magazine",
        "origins", "random", "spatial", "x0", "x1", "y0", "y1",
    )  # fmt: skip

    def __init__(self, space: Space, mask: int, random: Random) -> None:
        self._axes, self._space, self._mask, self.random = space.axes, space, mask, random
        self.magazine = Magazine()
        self.bodies = Hitboxes()
        self.bodies.has_floors = space.has_floors
        self.x0 = self.y0 = -LARGEST
        self.x1 = self.y1 = LARGEST
        self.spatial = self._walled = False
        self._hits: list[Hit] = []
        self.origins: list[Place] = []  # Where each of the last step's hits seemed to come from.
        self._fragments: list[Shot] = []

    def advance(self, dt: float, fragments: list[Shot]) -> list[Hit]:
        """Fly every bullet against ``bodies``. Those that split leave shots in ``fragments``."""
        self._hits, self.origins, self._fragments = [], [], fragments
        self._walled = self._space.has_any(self._mask)
        self.bodies.index(self._usual_reach(dt))
        magazine = self.magazine
        row = 0
        while row < magazine.count:
            fired = magazine.rounds[row]
            age = magazine.ages[row]
            seconds = dt if age > 0.0 else dt + magazine.lates[row]
            over = age + seconds - fired.life
            if over > 0.0:
                seconds -= over
            if fired.steers:
                flying = self._curve(row, fired, age, seconds)
            else:
                flying = self._move(row, fired, seconds)
            if flying and over < -1e-9:
                magazine.ages[row] = age + seconds
                row += 1
                continue
            if flying and fired.bullet.split is not None:
                self._split(row, fired, max(over, 0.0))
            magazine.remove(row)
        self.bodies.clear()
        return self._hits

    def stops_at(self) -> int:
        """The layers that stop a bullet."""
        return self._mask

    def threat_to(self, body: Place, team: str, age: float, seconds: float) -> tuple[float, int]:
        """The time until the first bullet would hit a body that stood still, and its row.

        Only those of another team that are at least ``age`` old count, and curves are taken to be
        straight from here. The row is -1 if none would hit within ``seconds``.
        """
        magazine, found = self.magazine, -1
        for row in range(magazine.count):
            dx, dy = body.x - magazine.positions[2 * row], body.y - magazine.positions[2 * row + 1]
            x, y = magazine.velocities[2 * row], magazine.velocities[2 * row + 1]
            ahead, squared = dx * x + dy * y, x * x + y * y
            if not 0.0 < ahead < seconds * squared or magazine.ages[row] < age:
                continue
            fired, time = magazine.rounds[row], ahead / squared
            reach = body.half_w * abs(y) + body.half_h * abs(x) + fired.radius * sqrt(squared)
            if abs(dx * y - dy * x) > reach or fired.team_name == team:
                continue
            if magazine.ages[row] + time < fired.life and self._is_on_course(row, body, time):
                seconds, found = time, row
        return seconds, found

    def _usual_reach(self, dt: float) -> float:
        """How far from the middle of its step a bullet reaches, judged from a few of them."""
        magazine = self.magazine
        total, most, samples = 0.0, 0.0, min(magazine.count, _SAMPLES)
        for sample in range(samples):
            row = sample * magazine.count // samples
            fired = magazine.rounds[row]
            speed = max(abs(magazine.velocities[2 * row]), abs(magazine.velocities[2 * row + 1]))
            reach = fired.radius + 0.6 * speed * dt
            total, most = total + reach, max(most, reach)
        return min(most, 2.0 * total / samples) if samples else 0.0

    def _move(self, row: int, fired: Round, seconds: float) -> bool:
        """Fly straight. Returns whether the bullet is still in play."""
        magazine = self.magazine
        x, y = magazine.positions[2 * row], magazine.positions[2 * row + 1]
        dx, dy = magazine.velocities[2 * row] * seconds, magazine.velocities[2 * row + 1] * seconds
        if self.bodies.has_floors:
            self.bodies.z, self.bodies.dz = magazine.heights[row], magazine.climbs[row] * seconds
            clear = self._clear_share_3d(x, y, self.bodies.z, dx, dy, self.bodies.dz)
        else:
            clear = self._clear_share(x, y, dx, dy) if self._walled else 1.0
        if self.bodies.sweep(x, y, dx, dy, fired.radius, fired.team) and self.bodies.share <= clear:
            self._strike(row, fired, seconds)
            return False
        x, y = x + dx, y + dy
        magazine.positions[2 * row], magazine.positions[2 * row + 1] = x, y
        if self.spatial:
            magazine.heights[row] += magazine.climbs[row] * seconds
        if self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1:
            return clear == 1.0
        return clear == 1.0 and not self._has_left(x, y, dx, dy, fired.radius)

    def _clear_share(self, x: float, y: float, dx: float, dy: float) -> float:
        """The share of a move that comes before any wall."""
        length = sqrt(dx * dx + dy * dy)
        if length == 0.0:
            return 1.0
        # Looking a speck further stops a bullet from landing on a wall's face and slipping in.
        limit = length + self._space.speck
        run = self._space.ray(x, y, dx / length, dy / length, limit, self._mask)
        return 1.0 if run == limit else run / limit

    def _clear_share_3d(
        self, x: float, y: float, z: float, dx: float, dy: float, dz: float
    ) -> float:
        length = sqrt(dx * dx + dy * dy + dz * dz)
        if length == 0.0:
            return 1.0
        limit = length + self._space.speck
        run = self._space.ray_3d(x, y, z, dx / length, dy / length, dz / length, limit, self._mask)
        return 1.0 if run == limit else run / limit

    def _is_on_course(self, row: int, body: Place, time: float) -> bool:
        """Whether a bullet has a clear flight for this long, and is then at a body's height."""
        magazine = self.magazine
        x, y, z = (
            magazine.positions[2 * row],
            magazine.positions[2 * row + 1],
            magazine.heights[row],
        )
        dx, dy = magazine.velocities[2 * row] * time, magazine.velocities[2 * row + 1] * time
        if not self.bodies.has_floors:
            return self._clear_share(x, y, dx, dy) == 1.0
        dz, reach = magazine.climbs[row] * time, body.half_w + magazine.rounds[row].radius
        is_level = body.z - body.below - reach <= z + dz <= body.z + body.above + reach
        return is_level and self._clear_share_3d(x, y, z, dx, dy, dz) == 1.0

    def _has_left(self, x: float, y: float, dx: float, dy: float, radius: float) -> bool:
        """Whether it is wholly out of bounds, and not on its way in."""
        return (
            (x + radius < self.x0 and dx <= 0.0)
            or (x - radius > self.x1 and dx >= 0.0)
            or (y + radius < self.y0 and dy <= 0.0)
            or (y - radius > self.y1 and dy >= 0.0)
        )

    def _strike(self, row: int, fired: Round, seconds: float) -> None:
        box = self.bodies.box(self.bodies.struck)
        position = self._axes.vec(box.x, box.y, self.magazine.heights[row], self.spatial)
        self._hits.append(_new(Hit, (fired.shooter, box.owner, fired.damage, position, fired.name)))
        # The victim can't know where the shooter is now, so the origin is back along the flight.
        magazine, origin = self.magazine, Place()
        flown = magazine.ages[row] + seconds * self.bodies.share
        origin.x = box.x - magazine.velocities[2 * row] * flown
        origin.y = box.y - magazine.velocities[2 * row + 1] * flown
        if self.bodies.has_floors:
            origin.z = magazine.heights[row] - magazine.climbs[row] * magazine.ages[row]
            origin.spatial = True
        self.origins.append(origin)

    def _curve(self, row: int, fired: Round, age: float, seconds: float) -> bool:
        slices = max(ceil(seconds * _SLICES_A_SECOND - 1e-6), 1)
        each = seconds / slices
        for index in range(slices):
            # Steering half before the move and half after it keeps an arc from drifting outward.
            turn = 0.5 * self._turn(row, fired, age + index * each, each)
            along, across = cos(turn), sin(turn)
            self._steer(row, fired, along, across, 0.5 * each)
            if not self._move(row, fired, each):
                return False
            self._steer(row, fired, along, across, 0.5 * each)
        return True

    def _turn(self, row: int, fired: Round, age: float, seconds: float) -> float:
        """Degrees to turn in one slice, from +x toward +y."""
        turn = fired.turn_rate * self._axes.up * seconds
        most = fired.homing * min(seconds, fired.homing_for - age)
        if most <= 0.0:
            return turn
        magazine = self.magazine
        x, y = magazine.positions[2 * row], magazine.positions[2 * row + 1]
        nearest = self.bodies.nearest(x, y, fired.team)
        if nearest is None:
            return turn
        ahead_x, ahead_y = magazine.headings[2 * row], magazine.headings[2 * row + 1]
        dx, dy = nearest.x - x, nearest.y - y
        wanted = atan2(ahead_x * dy - ahead_y * dx, ahead_x * dx + ahead_y * dy)
        return turn + max(-most, min(most, wanted))

    def _steer(self, row: int, fired: Round, along: float, across: float, seconds: float) -> None:
        magazine = self.magazine
        x, y = 2 * row, 2 * row + 1
        ahead_x, ahead_y = magazine.headings[x], magazine.headings[y]
        vx, vy = magazine.velocities[x], magazine.velocities[y]
        speed = sqrt(vx * vx + vy * vy)
        if fired.accelerate > 0.0 and speed < fired.final_speed:
            speed = min(speed + fired.accelerate * seconds, fired.final_speed)
        elif fired.accelerate < 0.0 and speed > fired.final_speed:
            speed = max(speed + fired.accelerate * seconds, fired.final_speed)
        ahead_x, ahead_y = ahead_x * along - ahead_y * across, ahead_x * across + ahead_y * along
        magazine.headings[x], magazine.headings[y] = ahead_x, ahead_y
        magazine.velocities[x], magazine.velocities[y] = ahead_x * speed, ahead_y * speed

    def _split(self, row: int, fired: Round, late: float) -> None:
        magazine, origin = self.magazine, Place()
        origin.x, origin.y = magazine.positions[2 * row], magazine.positions[2 * row + 1]
        origin.z, origin.spatial = magazine.heights[row], self.spatial
        nearest = self.bodies.nearest(origin.x, origin.y, fired.team)
        target = None
        if nearest is not None:
            target = Place()
            target.x, target.y = nearest.x, nearest.y
        facing = (magazine.headings[2 * row], magazine.headings[2 * row + 1])
        aim = Aim(self._axes, origin, facing, target, (0.0, 0.0), fired.shooter, fired.team_name)
        pattern: Any = fired.bullet.split
        shots = shots_between(pattern, -1.0, late, self.random.bits(), aim)
        for shot in shots:
            self._fragments.append(shot._replace(name=fired.name) if fired.name else shot)


def _read_flying(flight: Flight) -> Facts:
    """Each ``Round`` is saved once, in ``shots``, and each bullet has an index into that."""
    magazine = flight.magazine
    numbers = {fired: index for index, fired in enumerate(dict.fromkeys(magazine.rounds))}
    shots = [
        Facts(
            bullet=fired.bullet, damage=fired.damage, shooter=Theirs(fired.shooter, is_link=True),
            team=fired.team_name, team_index=fired.team, name=fired.name,
        )
        for fired in numbers
    ]  # fmt: skip
    columns = {name: magazine.column(name).tolist() for name in COLUMNS}
    return Facts(shots=shots, shot=[numbers[fired] for fired in magazine.rounds], **columns)


def _write_flying(flight: Flight, facts: Facts) -> None:
    rounds = [
        Round(
            shot["bullet"], shot["damage"], shot["shooter"], shot["team"], shot["team_index"],
            shot.get("name", ""),
        )
        for shot in facts["shots"]
    ]  # fmt: skip
    flight.magazine.fill([rounds[index] for index in facts["shot"]], facts)


declare(
    Flight,
    {
        "bounds": slots("x0", "y0", "x1", "y1"),
        "blocked_by": slot("_mask", int, mask_of),
        "is_3d": "spatial",
        "random": Inline("random"),
        "flying": Fact(_read_flying, _write_flying, ["magazine"]),
    },
    not_state=("_axes", "_fragments", "_hits", "_space", "_walled", "bodies", "origins"),
)
