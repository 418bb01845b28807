"""Compile every .pyx file under src/ into an extension module."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/mazepath/_kernels")
# Memoryview support is compiled once, into this module, instead of into every kernel.
SHARED = "mazepath._kernels._cyutility"
# Bounds checks, ASan and UBSan: see .ci/sanitize.
SANITIZE = os.environ.get("MAZEPATH_SANITIZE") == "1"
# Free-threaded Python has no stable ABI.
ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")

# Fused multiply-adds round differently, and would pick other routes on other processors.
flags = ["/O2", "/fp:precise"] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if SANITIZE else []
if SANITIZE:
    flags += ["-O1", "-g", "-fno-wrapv", *sanitizers]


def extension(name: str, source: Path) -> Extension:
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=[str(KERNELS / "base")],
        depends=[header.as_posix() for header in sorted(KERNELS.glob("base/*.h"))],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if ABI3 else [],
        py_limited_api=ABI3,
        extra_compile_args=flags,
        extra_link_args=sanitizers,
    )


modules = [
    extension(".".join(source.with_suffix("").parts[1:]), source)
    for source in sorted(Path("src").rglob("*.pyx"))
]
setup(
    ext_modules=cythonize(
        [extension(SHARED, KERNELS / "_cyutility.c"), *modules],
        include_path=["src"],
        build_dir="build/cython",
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": SANITIZE,
            "initializedcheck": SANITIZE,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    ),
    options={
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": "cp311"} if ABI3 else {},
    },
)
