"""Loads other people's techniques and rules: modules that register them when imported."""

import os
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location

from whydoku.grid.errors import InputError

ENTRY_POINT_GROUP = "whydoku.techniques"
# Worker processes learn of the plugins from here. Users may set it too.
ENVIRONMENT_VARIABLE = "WHYDOKU_PLUGINS"


def load_plugin(plugin: str | os.PathLike[str]) -> None:
    """Imports a module by name, or a .py file by path, so that the techniques it registers are used."""
    name = os.fspath(plugin)
    name = os.path.abspath(name) if name.endswith(".py") else name
    _import(name)
    if name not in _listed():
        os.environ[ENVIRONMENT_VARIABLE] = os.pathsep.join([*_listed(), name])


def load_installed_plugins() -> None:
    for name in _listed():
        _import(name)
    if _some_package_offers_one():
        from importlib.metadata import entry_points

        for entry in entry_points(group=ENTRY_POINT_GROUP):
            _import(entry.module)


def _listed() -> list[str]:
    return [name for name in os.environ.get(ENVIRONMENT_VARIABLE, "").split(os.pathsep) if name]


def _import(name: str) -> None:
    # Like `python -m`, it finds a module in the current folder; the `whydoku` command does not look there by itself.
    path = name if name.endswith(".py") else os.path.abspath(f"{name}.py")
    try:
        if name.endswith(".py") or os.path.isfile(path):
            _import_file(path)
        else:
            import_module(name)
    except Exception as error:  # someone else's code may fail in any way
        raise InputError("usage.plugin", name=name, cause=f"{type(error).__name__}: {error}") from error


def _import_file(path: str) -> None:
    name = os.path.basename(path).removesuffix(".py")
    while name in sys.modules:
        if os.path.abspath(getattr(sys.modules[name], "__file__", None) or "") == path:
            return
        name += "_"
    spec = spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(path)
    sys.modules[name] = module = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise


def _some_package_offers_one() -> bool:
    """A glance at the installed packages. Importing importlib.metadata would double the time that a hint takes."""
    for folder in sys.path:
        for entry in os.listdir(folder or ".") if os.path.isdir(folder or ".") else ():
            if entry.endswith((".dist-info", ".egg-info")):
                try:
                    with open(os.path.join(folder, entry, "entry_points.txt"), "rb") as file:
                        if f"[{ENTRY_POINT_GROUP}]".encode() in file.read():
                            return True
                except OSError:
                    continue
    return False
