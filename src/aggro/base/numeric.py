"""The only library arithmetic that the simulation may use: it is exact on every platform.

The header beside this file turns each of these into a plain C call in the compiled build.
"""

from math import ceil, floor, inf, sqrt

__all__ = ["INFINITY", "ceil", "floor", "sqrt"]

INFINITY = inf
