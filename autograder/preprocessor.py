"""Replaces nbgrader's Execute, so that `nbgrader autograde` and Formgrader grade as `mastermind grade` does."""

from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor

from mastermind_kurs.language import speaking

from .formgrader.notebooks import as_autograded, work_for, work_in
from .grading import grade
from .model.course import read_lessons
from .model.editions import language_of


class GradeOutside(NbGraderPreprocessor):
    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        with speaking(language_of(Path())):  # nbgrader has changed into the course's folder
            return self._graded(nb, resources["nbgrader"]), resources

    def _graded(self, nb: Any, names: dict[str, str]) -> Any:
        lesson = next(one for one in read_lessons(Path()) if one.id == f"{names['assignment']}/{names['notebook']}")
        works = {task: work_for(task.id, nb) for task in lesson.tasks}
        results = {task.id: grade(task, work) for task, work in works.items() if work.is_asked(task)}
        return nbformat.from_dict(as_autograded(work_in(nb), lesson, results, names["student"]))
