"""Turning values into JSON's types, and back.

A value that JSON has no word for becomes a dict of one tag, such as ``{"$tuple": [1, 2]}``, and
any other dict is ``Facts``. Each sort of value has a ``Codec``. Snapshots, copies and saves share
the codecs, and differ in what they do with a value that none of them takes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isfinite
from typing import Any, NamedTuple

from aggro.base.errors import AggroError, show
from aggro.state.declaration import Facts, Theirs

_LONGEST_INT = 2000  # In bits. Python won't write a much longer one in decimal.


def tagged(tag: str, inner: Any) -> dict[str, Any]:
    return {f"${tag}": inner}


class Codec(NamedTuple):
    """How one sort of value is written and read. The tag is in files, so it never changes."""

    tag: str
    accepts: Callable[[Any], bool]
    encode: Callable[[Encoder, Any], Any]
    decode: Callable[[Decoder, Any], Any]
    mutable: bool = False
    """Whether two references to one such value must come back as one value."""


class Refusal(AggroError):
    """A value that can't be kept. Its path grows as the error passes out through its containers."""

    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.fault, self.path = fault, ""

    def __str__(self) -> str:
        return f"{self.path.lstrip('.') or 'What is being saved'} {self.fault}"


class Encoder:
    """Encodes the values of one document. Pass the whole document to ``finish`` at the end."""

    in_memory = False
    """True for a snapshot or a copy, which can point at a class or an object, and need no name."""
    copies_objects = True
    """Whether an object of a class that a script names is taken for that script's own."""
    strict = False
    """Whether to refuse what would come back less than whole."""
    supplied: Mapping[str, Any] = {}
    """What the game passed as ``behaviors=``, by name. Scripts' code is sought there too."""
    scripts: Any = None
    """What ``script_scope`` keeps."""

    def __init__(self, codecs: Sequence[Codec]) -> None:
        self.codecs = codecs
        self._seen: dict[int, tuple[Any, Any]] = {}  # By id, each mutable value and its data.
        self._shared: dict[int, tuple[int, Any]] = {}  # By the id of the data, with its number.

    @property
    def is_in_script(self) -> bool:
        return bool(self.scripts and self.scripts.functions)

    def is_linked(self, value: Any) -> bool:
        """Whether the script being encoded names this value, which is then the game's own."""
        return self.is_in_script and id(value) in self.scripts.reach.paths

    def roots_of(self, data: Any, shown: list[Any]) -> dict[str, Any]:
        """What a script's locals are linked to by name, given its enemy's data and targets."""
        return {"data": data}

    def theirs(self, wrapped: Theirs) -> Any:
        return self.encode(wrapped.value)

    def claim(self, value: Any) -> Any:
        """The data for a value that is dealt with before any codec is asked, or else None."""
        return None

    def foreign(self, value: Any) -> Any:
        """The data for a value that no codec takes."""
        raise Refusal(f"is {show(value)}, and no {type(value).__name__} can be saved.")

    def name_class(self, cls: type) -> Any:
        """The data from which ``Decoder.find_class`` will find a class."""
        return cls.__qualname__

    def encode(self, value: Any, step: str = "") -> Any:
        """``step`` leads to the value from its container, as in ``[3]`` or ``.gold``."""
        cls = type(value)
        if cls is float:
            return value if isfinite(value) else tagged("float", repr(value))
        if cls is str or cls is bool or value is None:
            return value
        if cls is int and value.bit_length() <= _LONGEST_INT:
            return value
        try:
            if cls is Facts:
                return {name: self.encode(each, f".{name}") for name, each in value.items()}
            if cls is Theirs:
                return self.theirs(value)
            return self._encode_object(value)
        except Refusal as refusal:
            refusal.path = step + refusal.path
            raise

    def each(self, items: Iterable[Any]) -> list[Any]:
        return [self.encode(item, f"[{index}]") for index, item in enumerate(items)]

    def _encode_object(self, value: Any) -> Any:
        if (data := self.claim(value)) is not None:
            return data
        codec: Codec | None = self.scripts and self.scripts.codec_for(self, value)
        if id(value) in self._seen and (codec is None or codec.mutable):
            return self._share(value)
        if codec is None and type(value) is list:
            return self._once(value, lambda: self.each(value))
        codec = codec or next((codec for codec in self.codecs if codec.accepts(value)), None)
        if codec is None:
            return self.foreign(value)
        if codec.mutable:
            return self._once(value, lambda: tagged(codec.tag, codec.encode(self, value)))
        return tagged(codec.tag, codec.encode(self, value))

    def _once(self, value: Any, encode: Callable[[], Any]) -> Any:
        self._seen[id(value)] = value, None
        try:
            data = encode()
        finally:
            del self._seen[id(value)]
        self._seen[id(value)] = value, data
        return data

    def _share(self, value: Any) -> Any:
        data = self._seen[id(value)][1]
        if data is None:
            raise Refusal(f"is a {type(value).__name__} that holds itself, which can't be saved.")
        self._shared.setdefault(id(data), (len(self._shared), data))
        return data

    def finish(self, document: Any) -> tuple[Any, list[Any]]:
        """The document, and the values that it uses more than once, which it now refers to."""
        if not self._shared:
            return document, []
        return self._linked(document), [self._within(data) for _, data in self._shared.values()]

    def _linked(self, data: Any) -> Any:
        shared = self._shared.get(id(data))
        return self._within(data) if shared is None else tagged("shared", shared[0])

    def _within(self, data: Any) -> Any:
        if type(data) is list:
            return [self._linked(each) for each in data]
        if type(data) is dict:
            return {key: self._linked(each) for key, each in data.items()}
        return data


class Decoder:
    """Decodes the values of one document. ``shared`` is the list that ``finish`` returned."""

    supplied: Mapping[str, Any] = {}
    """What the game passed as ``behaviors=``, by name. Scripts' code is sought there too."""
    scripts: Any = None
    """What ``script_scope`` keeps."""

    def __init__(self, codecs: Sequence[Codec], shared: list[Any]) -> None:
        self.readers: dict[str, Callable[[Any, Any], Any]] = {
            "float": lambda _, text: float(text),
            "shared": Decoder._read_shared,
            **{codec.tag: codec.decode for codec in codecs},
        }
        self._shared_data = shared
        self._shared: dict[int, Any] = {}

    def find_class(self, name: Any) -> type:
        """The class that ``Encoder.name_class`` stood for. Nothing is ever imported for it."""
        raise AggroError(f"it needs the game's own class {show(name)}.")

    def decode(self, data: Any) -> Any:
        if type(data) is list:
            return [self.decode(each) for each in data]
        if type(data) is not dict:
            return data
        if len(data) == 1 and (tag := next(iter(data)))[0] == "$":
            return self.readers[tag[1:]](self, data[tag])
        return Facts({name: self.decode(each) for name, each in data.items()})

    def _read_shared(self, number: int) -> Any:
        if number not in self._shared:
            self._shared[number] = self.decode(self._shared_data[number])
        return self._shared[number]
