"""Finds the parts of the features that cogs/ lists, so that nothing else in the core names one."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

import cogs
from bot.store.keeper import Keeper


def modules(name: str) -> list[ModuleType]:
    """Returns the module of that name from each feature that has one."""
    paths = (f"cogs.{feature}.{name}" for feature in cogs.FEATURES)
    return [import_module(path) for path in paths if find_spec(path)]


def keepers() -> list[Keeper]:
    return [module.KEEPER for module in modules("keeper")]
