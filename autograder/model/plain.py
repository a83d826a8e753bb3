"""Typed records as plain JSON data, and back."""

from typing import Any, TypeVar

from cattrs import BaseValidationError, Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from .result import Result

T = TypeVar("T")
UNFIT = (BaseValidationError, KeyError, TypeError, ValueError)  # what `typed` raises for data of another shape

_converter = Converter()
_WITHOUT_FINDING: Any = {"finding": override(omit=True)}


def _is_result(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Result)


_converter.register_unstructure_hook_factory(
    _is_result, lambda kind: make_dict_unstructure_fn(kind, _converter, **_WITHOUT_FINDING)
)
_converter.register_structure_hook_factory(
    _is_result, lambda kind: make_dict_structure_fn(kind, _converter, **_WITHOUT_FINDING)
)


def plain(record: object) -> Any:
    return _converter.unstructure(record)


def typed(data: Any, kind: type[T]) -> T:
    return _converter.structure(data, kind)
