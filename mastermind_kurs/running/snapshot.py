"""Remembers all that a function could carry over from one call to the next, so that it can start afresh."""

import random
from collections.abc import Collection, Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .records import PUPILS, is_pupils

MOST_OBJECTS = 600  # the nearest ones; what lies further away is a big table, which nobody changes
MOST_ITEMS = 10_000  # the same goes for a longer list
_ABSENT = object()
_STAGED = ("print", "exit", "quit")  # the stage puts these into the namespace for a while


def with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner(constant)


class Snapshot:
    """Global variables, lists, dicts, objects, default arguments and caches that the function can reach."""

    def __init__(self, function: object, replaced: Collection[str]) -> None:
        self._replaced = {*replaced, *_STAGED}
        self._variables: list[tuple[dict[str, Any], str, object]] = []
        self._attributes: list[tuple[object, str, object]] = []
        self._contents: list[tuple[Any, Any]] = []
        self._caches: list[Any] = []
        self._generators: list[random.Random] = []
        self.reached: list[object] = [function]
        seen = {id(function)}
        for value in self.reached:
            for inner in self._note(value):
                is_simple = inner is None or isinstance(inner, int | float | ModuleType)
                if not is_simple and id(inner) not in seen and len(self.reached) < MOST_OBJECTS:
                    seen.add(id(inner))
                    self.reached.append(inner)

    def _note(self, value: Any) -> Iterable[object]:
        """Remember one object's own state, and return the objects that it refers to."""
        if isinstance(value, FunctionType):
            return self._note_function(value) if is_pupils(value.__globals__) else ()
        if isinstance(value, list | set | dict | tuple) and len(value) > MOST_ITEMS:
            return ()
        if isinstance(value, list | set | dict):
            self._contents.append((value, list(value.items()) if isinstance(value, dict) else list(value)))
            return [*value, *value.values()] if isinstance(value, dict) else value
        if isinstance(value, tuple):
            return value
        if isinstance(value, random.Random):
            self._generators.append(value)
        elif type(value).__name__ == "_lru_cache_wrapper":
            self._caches.append(value)
            return [value.__wrapped__]
        elif isinstance(value, type) and value.__module__ == PUPILS:
            numbers = {name: item for name, item in vars(value).items() if type(item) in (int, bool, str, list)}
            self._attributes += [(value, name, item) for name, item in numbers.items()]
            return vars(value).values()
        elif type(value).__module__ == PUPILS:
            return [type(value), getattr(value, "__dict__", None)]
        return ()

    def _note_function(self, function: FunctionType) -> list[object]:
        home = function.__globals__
        inner: list[object] = [function.__defaults__, function.__kwdefaults__, vars(function)]
        for name in dict.fromkeys(name for code in with_inner(function.__code__) for name in code.co_names):
            if name in self._replaced:
                continue
            value = home.get(name, _ABSENT)
            inner.append(value)
            if not callable(value):
                self._variables.append((home, name, value))
        for cell in function.__closure__ or ():
            try:
                self._attributes.append((cell, "cell_contents", cell.cell_contents))
            except ValueError:  # it has no value yet
                continue
            inner.append(cell.cell_contents)
        return inner

    def restore(self) -> None:
        for home, name, value in self._variables:
            if value is _ABSENT:
                home.pop(name, None)
            else:
                home[name] = value
        for owner, name, value in self._attributes:
            if getattr(owner, name, _ABSENT) is not value:
                setattr(owner, name, value)
        for container, items in self._contents:
            if isinstance(container, list):
                container[:] = items
            else:
                container.clear()
                container.update(dict(items) if isinstance(container, dict) else items)
        for cache in self._caches:
            cache.cache_clear()

    def seed(self, seed: int) -> None:
        """Make chance repeatable, also where the code keeps a generator of its own."""
        random.seed(seed)
        for generator in self._generators:
            generator.seed(random.getrandbits(64))
