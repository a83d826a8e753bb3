"""The class page and the feedback pages."""

from collections import Counter, defaultdict
from functools import cache
from statistics import mean
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from mastermind_kurs import drawing

from ..intake.register import Register
from ..model.scales import Scale
from . import wording


class Item(NamedTuple):
    """Something that needs the teacher's eye."""

    who: str
    text: str
    link: str = ""


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__name__.rpartition(".")[0]), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    templates.filters |= {"n": wording.number, "mark": wording.mark, "remark": wording.remark}
    # These four escape what they are given.
    templates.filters["slip"] = lambda slip: Markup(drawing.slip(slip["title"], (c.values() for c in slip["lines"])))
    templates.filters["message"] = lambda text: Markup(drawing.markup(text))
    templates.filters["transcript"] = lambda turns: Markup(drawing.transcript(turns))
    templates.filters["picture"] = lambda e: Markup(drawing.comparison(e["code"], e["tipp"], e["expected"], e["got"]))
    templates.globals["wording"] = wording
    return templates


def feedback(results: dict[str, Any], students: list[dict[str, Any]]) -> str:
    general = {key: results[key] for key in ("exercises", "scale", "invented")}
    return _templates().get_template("feedback.html").render(students=students, **general)


def attention(results: dict[str, Any], register: Register) -> list[Item]:
    students, items = results["students"], []
    names = {student["id"]: student["name"] for student in students}
    for problem in results["problems"]:
        items.append(Item(names.get(problem["student"], "Datei"), f"«{problem['file']}»: {problem['reason']}"))
    for student in students:
        for id, entry in student["exercises"].items():
            link = f"{student['id']}--{id}"
            if entry["override_outdated"]:
                points, auto = wording.number(entry["points"]), wording.number(entry["auto_points"])
                text = (
                    f"{id}: Die Antwort hat sich geändert, seit du {points} Punkte gesetzt hast. Automatisch: {auto}."
                )
                items.append(Item(student["name"], text, link))
            elif entry["status"] == "review" and entry["diagnosis"] != "unread_file":  # that is listed above
                items.append(Item(student["name"], f"{id}: {entry['message']}", link))
            elif wording.has_work_but_no_points(entry):
                items.append(Item(student["name"], f"{id}: {wording.ZERO} {entry['message']}", link))
        if any(record["is_solution"] for record in register.pupils[student["id"]].lessons.values()):
            items.append(
                Item(student["name"], "Die Abgabe enthält die versteckten Tests, stammt also aus den Musterlösungen.")
            )
    if absent := [student["name"] for student in students if student["nothing_handed_in"]]:
        items.append(Item("Nichts abgegeben", ", ".join(absent)))
    worked: dict[str, set[str]] = {e["lesson"]: set() for e in results["exercises"] if not e["bonus"]}
    for exercise in results["exercises"]:
        entries = {s["id"]: s["exercises"].get(exercise["id"], {"status": "", "diagnosis": None}) for s in students}
        if count := sum(entry["diagnosis"] == "teacher_test" for entry in entries.values()):
            text = f"Abgaben, die nur an einem von Hand ergänzten Test scheitern: {count}. Stimmt der Test?"
            items.append(Item(exercise["id"], text))
        attempts = {id for id, entry in entries.items() if entry["status"] not in ("missing", "not_attempted")}
        worked.get(exercise["lesson"], set()).update(attempts)
    if rare := [lesson for lesson, who in worked.items() if len(who) < len(students) / 2]:
        text = (
            "Weniger als die Hälfte hat daran gearbeitet, aber die Punkte zählen zum Maximum. War das nicht aufgegeben?"
        )
        items.append(Item(", ".join(rare), f"{text} Dann wähle die Lektionen aus (`--lessons`)."))
    return items


def _misconceptions(results: dict[str, Any]) -> list[dict[str, Any]]:
    groups = defaultdict(list)
    for student in results["students"]:
        for id, entry in student["exercises"].items():
            if entry["status"] == "failed" and entry["diagnosis"]:
                groups[id, entry["diagnosis"]].append(entry)
    titles = {exercise["id"]: exercise["title"] for exercise in results["exercises"]}
    commonest = sorted(groups.items(), key=lambda group: -len(group[1]))[:6]
    # A quoted line or a pupil's own output could give away whose example it is.
    return [
        {
            **entries[0],
            "message": entries[0]["message"].split(" Zeile ")[0].split(" schreibt «")[0],
            "title": titles[id],
            "count": len(entries),
        }
        for (id, _), entries in commonest
    ]


def class_page(results: dict[str, Any], scale: Scale, register: Register) -> str:
    grades = [s["grade"] for s in results["students"] if s["grade"] is not None and not s["nothing_handed_in"]]
    spread = Counter(int(grade * 2) / 2 for grade in grades)
    low, high = sorted(scale.grade(points, 1) or 0 for points in (0, 1))
    steps = [n / 2 for n in range(int(low * 2), int(high * 2) + 1, 1 if scale.swiss else 2)]
    return (
        _templates()
        .get_template("class.html")
        .render(
            **results,
            attention=attention(results, register),
            misconceptions=_misconceptions(results),
            spread=[(step, spread[step], scale.passes(step)) for step in steps],
            tallest=max(spread.values(), default=1),
            average=mean(grades) if grades else None,
            passes=scale.passes,
        )
    )
