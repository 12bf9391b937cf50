"""The ``schema`` command."""

from __future__ import annotations

import argparse
from typing import Any


def add_commands(commands: Any) -> None:
    schema = commands.add_parser("schema", help="print the JSON Schema of enemy files, for editors")
    schema.set_defaults(run=_print_schema)


def _print_schema(arguments: argparse.Namespace) -> None:
    from aggro.formats.enemies.schema import schema_text

    print(schema_text(), end="")
