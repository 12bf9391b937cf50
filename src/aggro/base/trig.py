"""Trigonometry from arithmetic alone, in degrees.

Platforms' math libraries differ in their last bits, which would make the same seed play out
differently. These series use only operations that IEEE 754 fixes, and are good to about 1e-15.
"""

from __future__ import annotations

from aggro.base.numeric import floor, sqrt

_RADIANS = 0.017453292519943295  # in one degree
_LN_2 = 0.6931471805599453


def sin(degrees: float) -> float:
    quarters = floor(degrees / 90.0 + 0.5)
    return _quadrant(quarters, (degrees - 90.0 * quarters) * _RADIANS)


def cos(degrees: float) -> float:
    quarters = floor(degrees / 90.0 + 0.5)
    return _quadrant(quarters + 1, (degrees - 90.0 * quarters) * _RADIANS)


def _quadrant(quarters: int, x: float) -> float:
    """The sine of some right angles plus ``x`` radians, where ``x`` is within 45 degrees."""
    s = x * x
    if quarters & 1:
        tail = 1.0 / 479001600.0 - s * (1.0 / 87178291200.0 - s * (1.0 / 20922789888000.0))
        tail = 1.0 / 720.0 - s * (1.0 / 40320.0 - s * (1.0 / 3628800.0 - s * tail))
        value = 1.0 - s * (0.5 - s * (1.0 / 24.0 - s * tail))
    else:
        tail = 1.0 / 39916800.0 - s * (1.0 / 6227020800.0 - s * (1.0 / 1307674368000.0))
        tail = 1.0 / 120.0 - s * (1.0 / 5040.0 - s * (1.0 / 362880.0 - s * tail))
        value = x * (1.0 - s * (1.0 / 6.0 - s * tail))
    return 0.0 - value if quarters & 2 else value


def atan2(y: float, x: float) -> float:
    """The direction of ``(x, y)``, from -180 to 180. It is 0 for no direction at all."""
    run, rise = abs(x), abs(y)
    if rise == 0.0:
        return 180.0 if x < 0.0 else 0.0
    angle = _atan(rise / run) if rise <= run else 90.0 - _atan(run / rise)
    if x < 0.0:
        angle = 180.0 - angle
    return -angle if y < 0.0 else angle


def _atan(slope: float) -> float:
    if slope == 1.0:
        return 45.0
    # Halving the angle three times makes the series converge in a few terms.
    slope /= 1.0 + sqrt(1.0 + slope * slope)
    slope /= 1.0 + sqrt(1.0 + slope * slope)
    slope /= 1.0 + sqrt(1.0 + slope * slope)
    s = slope * slope
    tail = 1.0 / 9.0 - s * (1.0 / 11.0 - s * (1.0 / 13.0 - s / 15.0))
    series = 1.0 - s * (1.0 / 3.0 - s * (1.0 / 5.0 - s * (1.0 / 7.0 - s * tail)))
    return 8.0 * slope * series / _RADIANS


def radians(degrees: float) -> float:
    return degrees * _RADIANS


def decay(x: float) -> float:
    """``exp(-x)``, for ``x`` of 0 or more."""
    if x > 700.0:
        return 0.0
    halvings = floor(x / _LN_2 + 0.5)
    rest = _LN_2 * halvings - x
    value = 1.0
    for term in range(13, 0, -1):
        value = 1.0 + value * rest / term
    for _ in range(halvings):
        value *= 0.5
    return value
