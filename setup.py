"""Chooses the build: every module with a ``.pxd`` header is compiled, or none is."""

import os
import re
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError

# Annotations serve mypy and headers serve C. The checks stay on, so that both builds agree and a
# mistake is an exception.
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "nonecheck": True,
    "auto_pickle": False,
}
# A fused multiply-add rounds once where Python rounds twice.
UNIX_FLAGS = ["-O2", "-g0", "-ffp-contract=off", "-fno-math-errno"]
FLAGS = ["/fp:precise"] if sys.platform == "win32" else UNIX_FLAGS
C_FOLDER = "build/cython"
# Their headers only map them to C functions.
HEADER_ONLY = {"aggro.geometry.numeric", "aggro.geometry.tuples"}


def can_compile() -> bool:
    """Try a tiny extension first: the modules link to each other, so half a build is no use."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Extension("probe", [str(source)], extra_compile_args=FLAGS)
        build = Distribution({"ext_modules": [probe]}).get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            build.ensure_finalized()
            build.run()
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def wants_plain() -> bool:
    # In an editable install, a stale binary beside a source file would hide every edit to it.
    building = {"bdist_wheel", "build", "build_ext"}.intersection(sys.argv)
    pure = os.environ.get("AGGRO_PURE", "0") not in {"", "0"}
    return pure or not building or sys.platform == "emscripten"


def headers_of(header: Path) -> set[Path]:
    """A header, and every one that it leads to."""
    found, todo = {header}, [header]
    while todo:
        for name in re.findall(r"^from (aggro\S+) cimport", todo.pop().read_text(), re.MULTILINE):
            other = Path("src", *name.split(".")).with_suffix(".pxd")
            if other not in found:
                found.add(other)
                todo.append(other)
    return found


def drop_if_stale(header: Path) -> None:
    """Cython can miss a change to a header far down the chain, and leave classes that don't fit."""
    made = Path(C_FOLDER, header.with_suffix(".c"))
    newest = max(each.stat().st_mtime for each in headers_of(header))
    if made.exists() and made.stat().st_mtime < newest:
        made.unlink()


def extensions() -> list[Extension]:
    if wants_plain() or not can_compile():
        return []
    from Cython.Build import cythonize

    modules = []
    for header in sorted(Path("src").rglob("*.pxd")):
        name = ".".join(header.relative_to("src").with_suffix("").parts)
        if name not in HEADER_ONLY:
            drop_if_stale(header)
            source = header.with_suffix(".py").as_posix()
            modules.append(Extension(name, [source], extra_compile_args=FLAGS))
    return cythonize(
        modules, compiler_directives=DIRECTIVES, build_dir=C_FOLDER, include_path=["src"]
    )


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count() or 1}})
