"""Compile every .pyx file under src/ into an extension module."""

import os
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KERNELS = Path("src/mazepath/_kernels")
# Memoryview support is compiled once, into this module, instead of into every kernel.
SHARED = "mazepath._kernels._cyutility"
# This module is imported only on an x86-64 processor that has AVX2.
AVX2 = "mazepath._kernels.vectors.avx2"
# Bounds checks, ASan and UBSan: see .ci/sanitize.
SANITIZE = os.environ.get("MAZEPATH_SANITIZE") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if SANITIZE else []
# Free-threaded Python has no stable ABI.
ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": SANITIZE,
    "initializedcheck": SANITIZE,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "emit_code_comments": False,
    "freethreading_compatible": True,
}


def extension(name: str, source: Path) -> Extension:
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=[str(KERNELS / "base")],
        depends=[header.as_posix() for header in sorted(KERNELS.glob("base/*.h"))],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if ABI3 else [],
        py_limited_api=ABI3,
        extra_link_args=SANITIZERS,
    )


def compile_flags(name: str, is_msvc: bool, platform: str) -> list[str]:
    has_avx2 = name == AVX2 and platform.endswith(("x86_64", "amd64"))
    # Fused multiply-adds round differently, and would pick other routes on other processors.
    if is_msvc:
        return ["/O2", "/fp:precise", "/FItracebacks.h"] + ["/arch:AVX2"] * has_avx2
    flags = ["-O3", "-g0", "-ffp-contract=off", "-include", "tracebacks.h"] + ["-mavx2"] * has_avx2
    return flags + ["-O1", "-g", "-fno-wrapv", *SANITIZERS] * SANITIZE


def translate(extensions: list[Extension]) -> None:
    """Turn each extension's Cython source into C."""
    from Cython.Build import cythonize

    translated = cythonize(
        extensions,
        include_path=["src"],
        build_dir="build/cython",
        shared_utility_qualified_name=SHARED,
        compiler_directives=DIRECTIVES,
        nthreads=os.cpu_count(),
    )
    in_c = {module.name: module for module in translated}
    for module in extensions:
        module.sources = in_c[module.name].sources


class BuildKernels(build_ext):
    """Runs Cython only when compiling, so that pip can refuse an unfit machine at once."""

    def build_extensions(self) -> None:
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        self.compiler.compile([str(probe)], self.build_temp)  # fails if there is no compiler
        translate(self.extensions)
        is_msvc = self.compiler.compiler_type == "msvc"
        for module in self.extensions:
            module.extra_compile_args = compile_flags(module.name, is_msvc, self.plat_name)
        # Largest first, so that no processor is left with a long one at the end.
        self.extensions.sort(key=lambda module: -Path(module.sources[0]).stat().st_size)
        super().build_extensions()


modules = [
    extension(".".join(source.with_suffix("").parts[1:]), source)
    for source in sorted(Path("src").rglob("*.pyx"))
]
if __name__ == "__main__":
    setup(
        ext_modules=[extension(SHARED, KERNELS / "_cyutility.c"), *modules],
        cmdclass={"build_ext": BuildKernels},
        options={
            "build_ext": {"parallel": os.cpu_count()},
            "bdist_wheel": {"py_limited_api": "cp311"} if ABI3 else {},
        },
    )
