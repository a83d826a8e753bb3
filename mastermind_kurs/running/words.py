"""The few texts that are made where the code runs. The sandbox has no catalogue, so the grader hands them in."""

from contextlib import suppress

with suppress(ImportError):  # in the sandbox
    from ..language import tr

handed_in: dict[str, str] = {}


def words() -> dict[str, str]:
    return handed_in or {
        "huge_number": tr("riesige Zahl"),
        "too_big": tr("Ein Wert ({kind}) ist zu gross zum Übertragen."),
        "cannot_cross": tr("Ein Wert ({kind}) lässt sich nicht übertragen."),
        "too_deep": tr("Ein Wert ist zu tief verschachtelt zum Übertragen."),
        "from_line": tr("{origin}, ab Zeile {number}"),
        "no_file": tr("beim Bewerten gesperrt"),
    }
