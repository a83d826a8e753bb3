"""Who is in the class and which file counts for what. It is kept in the output folder, so later runs add to it."""

import re
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from mastermind_kurs.notebooks import Unreadable, load_json

from ..files import Refusal, digest, read_json, write_json
from ..model.course import Lesson
from ..model.names import words
from ..model.work import Work
from .layouts import CODE_ENDING, Layout, Owner
from .recognise import Version, named_lessons, recognise, without_clutter
from .unpack import Unpacker

STATE = ".mastermind"
FORMAT = 1
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


@dataclass
class Pupil:
    id: str
    name: str
    numbers: list[str] = field(default_factory=list)
    moodle: str = ""
    login: str = ""
    handed_in_as: str = ""  # the name in the paths; the class list may spell it differently
    only_listed: bool = False  # known from the class list alone
    lessons: dict[str, dict[str, Any]] = field(default_factory=dict)  # by lesson: the file that counts


@dataclass
class Problem:
    file: str
    reason: str
    student: str | None = None
    lessons: list[str] | None = None  # those it may hold work for; None for any
    source: str = ""  # the PATH of the run that found it


class Register:
    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / STATE / "register.json"
        stored = read_json(self.path, {"format": FORMAT})
        if stored["format"] > FORMAT:
            raise Refusal(f"«{folder}» stammt von einer neueren Version des Kurses. Bitte aktualisiere den Kurs.")
        self.pupils = {entry["id"]: Pupil(**entry) for entry in stored.get("pupils", [])}
        self.problems = [Problem(**entry) for entry in stored.get("problems", [])]
        self.settings: dict[str, Any] = stored.get("settings", {})
        self.graded: dict[str, dict[str, Any]] = stored.get("graded", {})  # see results.with_teachers_word

    def save(self) -> None:
        pupils, problems = list(map(asdict, self.pupils.values())), list(map(asdict, self.problems))
        write_json(
            self.path,
            {
                "format": FORMAT,
                "pupils": pupils,
                "problems": problems,
                "settings": self.settings,
                "graded": self.graded,
            },
        )

    def _submitted(self, pupil: Pupil, lesson: Lesson) -> Path:
        return self.folder / "submitted" / pupil.id / f"{lesson.id}.ipynb"

    def work(self, pupil: Pupil, lesson: Lesson) -> Work | None:
        if lesson.id not in pupil.lessons:
            return None
        try:
            return Work.from_notebook(load_json(self._submitted(pupil, lesson).read_bytes()))
        except (FileNotFoundError, Unreadable):
            source = pupil.lessons[lesson.id]["source"]
            raise Refusal(
                f"{self._submitted(pupil, lesson)} fehlt oder ist beschädigt. Bewerte «{source}» nochmals."
            ) from None

    def take_in(self, path: Path, lessons: list[Lesson], wanted: list[Lesson]) -> None:
        source, before = str(path.resolve()), set(self.pupils)
        with Unpacker(skip=self.folder.resolve()) as unpacker:
            files = without_clutter(unpacker.files(path))
            layout = Layout(
                files, lessons, CODE_ENDING.sub("", path.resolve().name).removesuffix(".zip"), path.is_dir()
            )
            owned = [(file, layout.owner(file)) for file in files if not layout.is_bookkeeping(file)]
            if not owned:
                raise Refusal(f"In «{path}» liegen keine Abgaben.")
            pupils = self._identify(list(dict.fromkeys(owner for _, owner in owned if owner)))
            versions: dict[tuple[str, Lesson], list[Version]] = defaultdict(list)
            problems = []
            for file, owner in owned:
                try:
                    for version in recognise(file, lessons, wanted):
                        if owner is None:
                            raise Unreadable("Die Datei liegt in keinem Ordner einer Person.")
                        versions[pupils[owner].id, version.lesson].append(version)
                except Unreadable as error:
                    named = [lesson.id for lesson in named_lessons(file, lessons)] or None
                    problems.append(Problem(file.path, str(error), pupils[owner].id if owner else None, named, source))
        seen = {pupil.id for pupil in pupils.values()}
        self.problems = [p for p in self.problems if p.source != source and not _settled(p, versions)] + problems
        if before and not before & seen and len(seen) > 3:
            reason = "Niemand daraus war schon in diesem Ordner. Ist es eine andere Klasse? Sie braucht einen eigenen."
            self.problems.append(Problem(path.name, reason, lessons=[], source=source))
        for (pupil, lesson), found in versions.items():
            self._keep_best(self.pupils[pupil], lesson, found, source)

    def _identify(self, owners: list[Owner]) -> dict[Owner, Pupil]:
        """The pupil behind each owner. Within one export, different owners are different people."""
        found: dict[Owner, Pupil] = {}
        for export in dict.fromkeys(owner.export for owner in owners):
            group, known = [owner for owner in owners if owner.export == export], list(self.pupils.values())
            for owner in group:
                same = [p for p in known if p.handed_in_as == owner.name]
                if len(same := [p for p in same if not owner.number or owner.number in p.numbers]) == 1:
                    found[owner] = same[0]
            rest = [owner for owner in group if owner not in found]
            free = [pupil for pupil in known if not any(found.get(owner) is pupil for owner in group)]
            for owner in rest:
                found[owner] = self._by_name(owner, rest, free)
            for owner in group:
                pupil = found[owner]
                pupil.numbers += [owner.number] * (bool(owner.number) and owner.number not in pupil.numbers)
                pupil.moodle, pupil.login = owner.moodle or pupil.moodle, owner.login or pupil.login
                pupil.handed_in_as, pupil.only_listed = owner.name, False
        return found

    def _by_name(self, owner: Owner, owners: list[Owner], free: list[Pupil]) -> Pupil:
        """Moodle numbers people anew in every assignment, so a name has to do, if only one person can be meant."""
        namesakes = [p for p in free if words(owner.name) in (words(p.name), words(p.handed_in_as))]
        namesakes = [p for p in namesakes if not (owner.login and p.login)]  # in ILIAS, the number is the person
        rivals = [other for other in owners if words(other.name) == words(owner.name)]
        if len(namesakes) == len(rivals) == 1:
            return namesakes[0]
        pupil = self.add(owner.name, owner.number * (len(rivals) > 1))
        if any(not other.only_listed for other in namesakes):
            reason = "Diesen Namen gibt es mehrmals. Die Abgabe steht deshalb in einer eigenen Zeile."
            self.problems.append(Problem(owner.moodle or owner.name, reason, pupil.id))
        return pupil

    def add(self, name: str, number: str = "") -> Pupil:
        """A new pupil, with an id that is safe as a folder's name on every system."""
        stem = re.sub(r"[^\w.-]+", "_", f"{name} {number}").strip("_.-")[:60] or "abgabe"
        stem += "_" * bool(_WINDOWS_DEVICE.fullmatch(stem.partition(".")[0]))
        taken = {id.casefold() for id in self.pupils}
        id = next(id for n in range(1, len(taken) + 2) if (id := stem + f"_{n}" * (n > 1)).casefold() not in taken)
        self.pupils[id] = Pupil(id, name)
        return self.pupils[id]

    def _keep_best(self, pupil: Pupil, lesson: Lesson, versions: list[Version], source: str) -> None:
        """The latest version that was worked on. A lesson's notebook goes before a whole program."""

        def rank(v: Version) -> tuple[Any, ...]:
            step = [int(n) for n in re.findall(r"/Version (\d+)/", v.file.path)]
            copy = [int(n) for n in re.findall(r"(?:\(|Copy)(\d+)", v.file.parts[-1])] or [0]
            return not v.is_solution, v.worked_on, v.work.program is None, step, v.file.time, copy, v.file.path

        best, old = max(versions, key=rank), pupil.lessons.get(lesson.id)
        content = digest([cell.source for cell in best.work.cells])
        competes = old and old["source"] != source and old["worked_on"] and content != old["content"]
        if old and competes and (not best.worked_on or best.is_solution or old["time"] > best.file.time):
            note = f"«{best.file.path}» aus {Path(source).name} ist älter oder unbearbeitet und zählt nicht."
            old["notes"] = list(dict.fromkeys([*old["notes"], note]))
            return
        others = [v.file.path for v in versions if v.worked_on and v.work != best.work]
        notes = [best.note] * bool(best.note)
        notes += [f"Von mehreren Fassungen zählt «{best.file.path}», nicht «{'», «'.join(others)}»."] * bool(others)
        if old and competes:
            notes.append(f"Ersetzt die frühere Abgabe «{old['file']}» aus {Path(old['source']).name}.")
        if best.is_solution:
            notes.append("Dieses Notebook enthält die versteckten Tests, stammt also aus den Musterlösungen.")
        write_json(self._submitted(pupil, lesson), best.work.as_submitted())
        pupil.lessons[lesson.id] = {
            "file": best.file.path, "source": source, "time": best.file.time, "content": content, "notes": notes,
            "worked_on": best.worked_on, "program": best.work.program is not None, "is_solution": best.is_solution,
        }  # fmt: skip


def _settled(problem: Problem, versions: dict[tuple[str, Lesson], list[Version]]) -> bool:
    """Whether the pupil has now handed in the lesson whose file could not be read."""
    fresh = {
        lesson.id for (pupil, lesson), found in versions.items() if pupil == problem.student and found[0].worked_on
    }
    return bool(problem.lessons) and set(problem.lessons or ()) <= fresh
