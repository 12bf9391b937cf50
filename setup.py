"""Chooses the build: every module with a ``.pxd`` header is compiled, or none is."""

import os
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
UNIX_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
FLAGS = ["/fp:precise"] if sys.platform == "win32" else UNIX_FLAGS
if sys.platform == "linux":
    FLAGS.append("-fno-plt")
# Their headers only map them to C functions.
HEADER_ONLY = {"c_fields", "numeric", "prefetch", "tuples"}
# Cython's own support code goes here once. A copy in each module doubles the build and the import.
SHARED = "aggro._shared"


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


def extensions() -> list[Extension]:
    if wants_plain() or not can_compile():
        return []
    from Cython.Build import cythonize

    modules = [Extension(SHARED, ["_shared.c"], extra_compile_args=FLAGS)]
    for header in sorted(Path("src").rglob("*.pxd")):
        name = ".".join(header.relative_to("src").with_suffix("").parts)
        if header.stem not in HEADER_ONLY:
            source = header.with_suffix(".py").as_posix()
            modules.append(Extension(name, [source], extra_compile_args=FLAGS))
    return cythonize(
        modules,
        compiler_directives=DIRECTIVES,
        build_dir="build/cython",
        include_path=["src"],
        shared_utility_qualified_name=SHARED,
    )


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count() or 1}})
