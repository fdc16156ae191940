"""Maps the top-level folders to subpackages of whydoku, and compiles the kernels where it can."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

FOLDERS = ["explain", "grid", "kernels", "proof", "puzzles", "search", "solving", "techniques"]
PACKAGE_DIRS = {"whydoku": "whydoku"} | {f"whydoku.{folder}": folder for folder in FOLDERS}
# Cython's support code, compiled once instead of into every kernel, which more than halves the time to install.
SHARED = "whydoku.kernels._shared"


def packages() -> list[str]:
    """Every folder that holds code or data, so that none can be missing from a wheel."""
    return sorted(
        {
            ".".join([package, *file.parent.relative_to(folder).parts])
            for package, folder in PACKAGE_DIRS.items()
            for file in Path(folder).rglob("*")
            if file.is_file() and "__pycache__" not in file.parts
        }
    )


def kernels() -> list[Extension]:
    sources = sorted(path for path in Path("kernels").glob("*.py") if path.stem != "__init__")
    for source in sources:
        if not source.with_suffix(".pxd").exists():
            raise SystemExit(f"{source} has no .pxd file: it would compile, and run no faster than Python")
    extensions: list[Extension] = cythonize(
        [*(source.as_posix() for source in sources), Extension(SHARED, ["_shared.c"])],
        shared_utility_qualified_name=SHARED,
        build_dir="build/cython",
        quiet=True,
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
        },
    )
    for extension in extensions:
        # Prefixed only now: given the full name, Cython does not find the .pxd.
        extension.name = f"whydoku.{extension.name.removeprefix('whydoku.')}"
        extension.optional = True
        if os.name == "posix":
            extension.extra_compile_args = ["-O2", "-g0"]
    return extensions


setup(
    package_dir=PACKAGE_DIRS,
    packages=packages(),
    package_data={"": ["*"]},
    exclude_package_data={"": ["*.pyc", "*.so", "*.pyd"]},
    ext_modules=kernels(),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
