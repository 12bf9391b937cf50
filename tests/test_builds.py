"""A compiled class gets its fields from its header, and a plain one from its slots."""

import ast
import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src" / "aggro"
HEADERS = [path for path in sorted(SOURCE.rglob("*.pxd")) if "cdef class" in path.read_text()]


def header_fields(header):
    """For each class, the names of its fields."""
    classes = {}
    for block in re.split(r"^cdef class ", header.read_text(), flags=re.MULTILINE)[1:]:
        lines = re.findall(r"^    cdef ([^(\n]+)$", block, re.MULTILINE)
        classes[re.match(r"\w+", block)[0]] = {
            part.split()[-1] for line in lines for part in line.split("#")[0].split(",")
        }
    return classes


def slots(node):
    for statement in node.body:
        if ast.unparse(statement).startswith("__slots__"):
            parts = ast.walk(statement.value)
            return {part.value for part in parts if isinstance(part, ast.Constant)}
    return set()


@pytest.mark.parametrize("header", HEADERS, ids=lambda path: path.stem)
def test_a_header_declares_exactly_the_slots_of_its_classes(header):
    tree = ast.parse(header.with_suffix(".py").read_text(encoding="utf-8"))
    nodes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    for name, fields in header_fields(header).items():
        assert fields == slots(nodes[name]), name
