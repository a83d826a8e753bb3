"""What pupils call in the lessons. Names load on first use, so the grader never pays for the widgets.

Each has a name in every language, and importing one makes the process speak that language.
"""

import sys
from importlib import import_module
from typing import Any

from .language import Name, languages, speaking, use

_HOMES = {
    Name("selbsttest"): "selfcheck",
    Name("hinweis"): "hints",
    Name("spielbrett"): "variants",
    Name("spielauswahl"): "variants",
    Name("duell"): "variants",
    Name("vorhersage"): "prediction",
    Name("frage"): "questions",
    Name("entlarve"): "questions",
    Name("paare_bilden"): "questions",
    Name("raetsel"): "questions",
    Name("regel_testen"): "own_rule",
    Name("meine_funktionen"): "saved_work",
    Name("fortschritt"): "saved_work",
    Name("mein_programm"): "saved_work",
    Name("abgeben"): "handing_in",
    Name("wiederherstellen"): "handing_in",
    Name("bilanz"): "charts",
    Name("vergleiche"): "charts",
    Name("gruppenbild"): "charts",
    Name("computer_raet"): "codebreaker",
}
TOOLS = tuple(tool.german for tool in _HOMES)


def __dir__() -> list[str]:
    import_module(".course", __name__)  # it knows the language of the folder
    return [str(tool) for tool in _HOMES]


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    for language in languages():
        with speaking(language):
            tool = next((tool for tool in _HOMES if str(tool) == name), None)
        if tool:
            import_module(".course", __name__)  # it sets the folder's language, so it must not come later
            view = getattr(import_module(f".views.{_HOMES[tool]}", __name__), tool.german)
            use(language)
            return import_module(".views.signatures", __name__).in_language(view, language)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    import_module(".views.kernel", __name__).install(_shell)
