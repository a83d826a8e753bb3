"""A view as pupils call it: its name, its keywords and its help, in their language."""

import inspect
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from ..language import GERMAN, Name, Phrase, speaking, tr, tr_name

View = TypeVar("View", bound=Callable[..., Any])

# The parameters of all views, listed here so that they get into the catalogue.
PARAMETERS = (
    Name("bewerte"), Name("coach"), Name("code"), Name("erste"), Name("erzeuge_code"), Name("farben"),
    Name("meine_bilanz"), Name("name"), Name("nummer"), Name("reihen"), Name("stellen"), Name("stifte"),
    Name("strategie"), Name("stufe"), Name("tipp"), Name("uebung"), Name("uebungen"), Name("umbenannt"),
    Name("zeige_richtige"), Name("zweite"),
)  # fmt: skip


def with_help(text: Phrase) -> Callable[[View], View]:
    """What Shift + Tab shows. A docstring would not get into the catalogue."""

    def document(view: View) -> View:
        view.__doc__ = text.german
        return view

    return document


@cache
def in_language(view: Callable[..., Any], language: str) -> Callable[..., Any]:
    """It is compiled, as a dataclass's `__init__` is, so that Python's own complaints about a call have its names."""
    if language == GERMAN:
        return view
    signature = inspect.signature(view)
    with speaking(language):
        name, help = tr_name(view.__name__), view.__doc__ and tr(view.__doc__)
        parameters = {german: _translated(one) for german, one in signature.parameters.items()}

    def call(values: dict[str, Any]) -> Any:
        bound = signature.bind_partial()
        bound.arguments.update({german: values[one.name] for german, one in parameters.items()})
        return view(*bound.args, **bound.kwargs)

    namespace: dict[str, Any] = {"__name__": "mastermind_kurs", "_call": call}
    exec(f"def {name}{inspect.Signature([*parameters.values()])}: return _call(locals())", namespace)
    namespace[name].__doc__ = help
    return namespace[name]


def _translated(parameter: inspect.Parameter) -> inspect.Parameter:
    default = tr_name(parameter.default) if isinstance(parameter.default, str) else parameter.default
    return inspect.Parameter(tr_name(parameter.name), parameter.kind, default=default)


def callers_namespace() -> dict[str, Any]:
    """That of the notebook that has called a view, however many of our functions stand between."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("mastermind_kurs"):
        frame = frame.f_back
    return frame.f_globals
