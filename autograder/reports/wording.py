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
SIGNS = {"met": "✓", "failed": "✗", "unjudged": "?", "not_alone": "–"}
ZERO = "0 Punkte, obwohl Arbeit darin steckt."
MENDED = "Das Raster gilt für den Code ohne Flüchtigkeitsfehler."


def worth(line: dict[str, Any]) -> str:
    """A rubric line's points. A deduction has no maximum."""
    if not line["max_points"]:
        return number(line["points"]).replace("-", "−")
    return f"{number(line['points'])} / {number(line['max_points'])}"


def with_reasons(entry: dict[str, Any]) -> list[tuple[dict[str, Any], str]]:
    """Each rubric line, and why it earned nothing. A reason that the sheet gives elsewhere is not repeated."""
    lines, told = [], {"": ""}
    for line in entry["rubric"]:
        reason = line["reason"]
        if line["state"] == "not_alone":
            text = "Das stimmt, zählt aber nur zusammen mit einer anderen Eigenschaft."
        elif line["state"] == "unjudged":
            text = "Das liess sich nicht prüfen."
            if reason not in told and reason not in entry["message"]:
                text = f"Das liess sich nicht prüfen: {reason}"
        elif reason and reason in entry["message"]:
            text = "Siehe unten."
        else:
            text = told.get(reason, reason)
        told.setdefault(reason, "Aus demselben Grund wie oben.")
        lines.append((line, text))
    return lines


def has_work_but_no_points(entry: dict[str, Any]) -> bool:
    """Such a zero is right by the rubric, and still one that a teacher wants to have seen."""
    return entry["status"] == "failed" and not entry["points"] and entry["real_work"] and not entry["overridden"]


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
