"""A Griffe extension that shows each entry of the API reference as a user meets it."""

import re
from typing import Any

import griffe

EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
# A game is handed these and never makes them, so their constructors aren't shown.
HANDED_OUT = {"Enemy", "EnemyFile", "Intent", "Target", "WaveRunner"}


class Entries(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:  # Markdown would read >>> as a quotation.
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)

    def on_attribute_instance(self, *, attr: griffe.Attribute, agent: Any, **_: Any) -> None:
        """Neither a bare ``field()`` nor what ``__init__`` assigns is a default."""
        if str(attr.value) == "field()" or agent.current.name == "__init__":
            attr.value = None

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        if cls.name in HANDED_OUT:
            cls.members.pop("__init__", None)
