"""Words that the terminal, the pages and the spreadsheets share."""

from typing import Any

STATUS = {
    "passed": "richtig",
    "failed": "nicht richtig",
    "not_attempted": "nicht bearbeitet",
    "missing": "nicht abgegeben",
    "review": "bitte ansehen",
}
INVENTED = "Erfundene Klasse: Alle Namen und Abgaben sind ausgedacht."
ISOLATION = {
    "landlock": "eigener Prozess, Sperren in Python und im Linux-Kernel (Landlock)",
    "python": "eigener Prozess, Sperren in Python",
    None: "kein Code ausgeführt",
}


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"


def remark(student: dict[str, Any]) -> str:
    if student["provisional"]:
        return "vorläufig, bitte ansehen"
    if student["nothing_handed_in"]:
        return "nichts abgegeben"
    entries = [entry for entry in student["exercises"].values() if not entry["bonus"]]
    marks = {
        "unvollständig": any(entry["status"] == "missing" and not entry["overridden"] for entry in entries),
        "von Hand angepasst": any(entry["overridden"] for entry in entries),
    }
    return ", ".join(text for text, applies in marks.items() if applies)


def mark(entry: dict[str, Any] | None) -> str:
    """An exercise in a table's cell."""
    if entry is None:
        return ""
    if entry["overridden"]:
        return number(entry["points"]) + ("*?" if entry["override_outdated"] else "*")
    return {"missing": "–", "not_attempted": "○", "review": f"{number(entry['points'])}?"}.get(
        entry["status"], number(entry["points"])
    )


LEGEND = "? bitte ansehen · * von Hand gesetzt · ○ nicht bearbeitet · – nicht abgegeben · leer: nicht verlangt"
