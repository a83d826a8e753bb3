"""Replaces nbgrader's Execute, so that `nbgrader autograde` and Formgrader grade as `mastermind grade` does."""

from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor

from .grading import grade, is_asked
from .model.course import read_lesson
from .model.work import Work


class GradeOutside(NbGraderPreprocessor):
    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        names = resources["nbgrader"]  # nbgrader has changed into the course's folder
        lesson = read_lesson(Path("solutions", names["assignment"], f"{names['notebook']}.ipynb"))
        work = Work.from_notebook(nb)
        results = {task.id: grade(task, work) for task in lesson.tasks if is_asked(task, work)}
        return nbformat.from_dict(work.as_autograded(lesson, results, names["student"])), resources
