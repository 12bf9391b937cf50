"""Making vectors and events quickly. The header beside this file does the same in C."""

from typing import Any, TypeVar

T = TypeVar("T", bound=tuple[Any, ...])

new_tuple = tuple.__new__


def new_pair(kind: type[T], first: Any, second: Any) -> T:
    return new_tuple(kind, (first, second))


float_pair = pair_of_floats = new_pair
