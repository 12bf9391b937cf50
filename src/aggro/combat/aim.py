"""Aiming at something that moves."""

from __future__ import annotations

from aggro.base.numeric import sqrt


def intercept_time(
    x: float, y: float, z: float, velocity_x: float, velocity_y: float, velocity_z: float,
    speed: float,
) -> float:  # fmt: skip
    """When a bullet fired now can meet a target at ``(x, y, z)`` from the gun, or 0 if never."""
    squared = x * x + y * y + z * z
    receding = x * velocity_x + y * velocity_y + z * velocity_z
    surplus = (
        speed * speed - velocity_x * velocity_x - velocity_y * velocity_y - velocity_z * velocity_z
    )
    discriminant = receding * receding + surplus * squared
    if discriminant < 0.0:
        return 0.0
    # This form of the quadratic's root also holds when both speeds are equal.
    closing = sqrt(discriminant) - receding
    return squared / closing if closing > 1e-9 * sqrt(squared) * speed else 0.0
