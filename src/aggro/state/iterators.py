"""The codecs of iterators that are part of the way through, and of the views that they run over."""

from __future__ import annotations

import gc
import warnings
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from itertools import chain, count, cycle, islice, repeat
from operator import length_hint
from typing import Any

from aggro.base.errors import AggroError
from aggro.state.encoding import Codec, Decoder, Encoder, Refusal

_END = object()
_VIEWS: dict[type, str] = {
    type(getattr(empty, name)()): name
    for empty in (dict[Any, Any](), OrderedDict[Any, Any]())
    for name in ("keys", "values", "items")
}
_OVER_DICTS: dict[type, tuple[str, bool]] = {
    type(start(getattr({}, name)())): (name, start is reversed)
    for name in ("keys", "values", "items")
    for start in (iter, reversed)
}


class Chain:
    """What an ``itertools.chain`` comes back as, since a real one can't be set part way."""

    def __init__(self, sources: Iterator[Any], active: Iterator[Any]) -> None:
        self.sources, self.active = sources, active

    def __iter__(self) -> Chain:
        return self

    def __next__(self) -> Any:
        while (item := next(self.active, _END)) is _END:
            self.active = iter(next(self.sources))
        return item


class Cycle:
    """What an ``itertools.cycle`` comes back as. It finishes its source, and then goes round."""

    def __init__(self, source: Iterator[Any], seen: list[Any]) -> None:
        self.source, self.seen = source, deque(seen)

    def __iter__(self) -> Cycle:
        return self

    def __next__(self) -> Any:
        if (item := next(self.source, _END)) is _END:
            self.source = iter(())
            if not self.seen:
                raise StopIteration
            item = self.seen.popleft()
        self.seen.append(item)
        return item


def _held(iterator: Any) -> list[Any]:
    return [each for each in gc.get_referents(iterator) if each is not type(iterator)]


def _read_sequence(iterator: Any) -> list[Any]:
    start, (items,), *index = iterator.__reduce__()
    index = [each for each in index if each is not None]
    if type(items) is range:
        items = items[index[0] :] if index else items
        return ["range", items.start, items.stop, items.step]
    if not index:  # It has ended, or it runs over a set and has listed what is left.
        return ["forward", list(items), 0]
    return ["backward" if start is reversed else "forward", items, *index]


def _read_dict(iterator: Any) -> list[Any]:
    mapping = next((each for each in _held(iterator) if isinstance(each, dict)), None)
    if mapping is None:
        return ["forward", (), 0]
    left = len(iterator.__reduce__()[1][0])
    return ["dict", mapping, *_OVER_DICTS[type(iterator)], len(mapping) - left]


def _read_deque(iterator: Any) -> list[Any]:
    return ["deque", *iterator.__reduce__()[1], type(iterator) is not type(iter(deque()))]


def _read_wrapper(iterator: Any) -> list[Any]:
    cls, parts, *strict = iterator.__reduce__()
    return [cls.__name__, *parts] if cls in (enumerate, filter) else [cls.__name__, strict, *parts]


def _read_count(iterator: Any) -> list[Any]:
    if len(held := _held(iterator)) == 2:
        return ["count", *held]
    return ["count", int(repr(iterator).partition("(")[2][:-1]), 1]


def _read_repeat(iterator: Any) -> list[Any]:
    times = length_hint(iterator, -1)
    return ["repeat", gc.get_referents(iterator)[-1], *([times] if times >= 0 else [])]


def _read_chain(iterator: Any) -> list[Any]:
    return ["chain", *[*_held(iterator), iter(()), iter(())][:2]]


def _read_cycle(iterator: Any) -> list[Any]:
    *source, seen = _held(iterator)
    if source:
        return ["cycle", *source, list(seen)]
    # It doesn't say where it is, but one whole turn shows that, and leaves it as it was.
    return ["cycle", iter(()), list(islice(iterator, len(seen)))]


def _read_islice(iterator: Any) -> list[Any]:
    with warnings.catch_warnings(action="ignore"):  # This is deprecated, and gone in 3.14.
        _, (source, *bounds), taken = iterator.__reduce__()
    if len(bounds) == 1:
        return ["forward", (), 0]
    start, stop, step = bounds
    return ["islice", source, start - taken, stop if stop is None else stop - taken, step]


_SEQUENCES: tuple[Any, ...] = ([], (), "", "é", b"", range(0), range(1 << 70), set(), OrderedDict())
_READERS: dict[type, Callable[[Any], list[Any]]] = {
    **{type(iter(each)): _read_sequence for each in _SEQUENCES},
    **dict.fromkeys((reversed, type(reversed([]))), _read_sequence),
    **dict.fromkeys(_OVER_DICTS, _read_dict),
    **dict.fromkeys((type(iter(deque())), type(reversed(deque()))), _read_deque),
    **dict.fromkeys((enumerate, zip, map, filter), _read_wrapper),
    count: _read_count,
    repeat: _read_repeat,
    chain: _read_chain,
    cycle: _read_cycle,
    islice: _read_islice,
    Chain: lambda iterator: ["chain", iterator.sources, iterator.active],
    Cycle: lambda iterator: ["cycle", iterator.source, list(iterator.seen)],
}


def _set(iterator: Any, *state: Any) -> Any:
    for each in state:
        iterator.__setstate__(each)
    return iterator


def _skip(items: Any, taken: int, backward: bool) -> Iterator[Any]:
    iterator: Iterator[Any] = reversed(items) if backward else iter(items)
    deque(islice(iterator, min(taken, len(items))), maxlen=0)
    return iterator


def _view(mapping: Any, name: str) -> Any:
    if not isinstance(mapping, dict) or name not in _VIEWS.values():
        raise AggroError("it has a view of something that is no dict.")
    return getattr(mapping, name)()


_MAKERS: dict[str, Callable[..., Any]] = {
    "forward": lambda items, index: _set(iter(items), index),
    "backward": lambda items, index: _set(reversed(items), index),
    "range": lambda *bounds: iter(range(*bounds)),
    "dict": lambda mapping, name, backward, taken: _skip(_view(mapping, name), taken, backward),
    "deque": _skip,
    "enumerate": enumerate,
    "filter": filter,
    "zip": lambda strict, *sources: zip(*sources, strict=any(strict)),
    "map": lambda strict, *parts: _set(map(*parts), *strict),
    "count": count,
    "repeat": repeat,
    "chain": Chain,
    "cycle": Cycle,
    "islice": islice,
}


def _encode_iterator(encoder: Encoder, iterator: Any) -> list[Any]:
    try:
        parts = _READERS[type(iterator)](iterator)
    except (TypeError, RuntimeError) as error:
        sort = type(iterator).__name__
        raise Refusal(f"is a {sort} that can't be saved ({error}). Loop over a list.") from None
    return [encoder.encode(part) for part in parts]


def _decode_iterator(decoder: Decoder, data: list[Any]) -> Any:
    return _MAKERS[data[0]](*decoder.decode(data[1:]))


ITERATORS = (
    Codec("iterator", lambda v: type(v) in _READERS, _encode_iterator, _decode_iterator, True),
    Codec(
        "view",
        lambda value: type(value) in _VIEWS,
        lambda e, view: [e.encode(_held(view)[0]), _VIEWS[type(view)]],
        lambda d, data: _view(*d.decode(data)),
    ),
)
