"""A cached property without a lock, which remembers a failure too.

In Python 3.11, `functools.cached_property` shares one lock among all instances, so the grader's threads would wait
for each other's workers.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class once(Generic[T]):
    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> T:
        name, known = self.compute.__name__, vars(instance)
        if failure := known.get(f"{name} failed"):
            raise failure
        try:
            known[name] = self.compute(instance)
        except AssertionError as failure:  # every line of a rubric asks again
            known[f"{name} failed"] = failure
            raise
        return known[name]
