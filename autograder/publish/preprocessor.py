"""Lets `nbgrader generate_assignment` and Formgrader's button release a notebook with the same text as `build`."""

from pathlib import Path
from typing import Any

from nbgrader.preprocessors import NbGraderPreprocessor

from mastermind_kurs.language import speaking

from ..grading import must_pass_their_tests
from ..model.course import read_lessons
from ..model.editions import language_of
from .build import for_pupils


class ForPupils(NbGraderPreprocessor):
    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        # nbgrader reads its settings twice, and so lists us twice. A second time, the cells would have moved.
        if resources.get(__name__):
            return nb, resources
        resources[__name__] = True
        names, home = resources["nbgrader"], Path()  # nbgrader has changed into the course's folder
        lessons, id = read_lessons(home), f"{names['assignment']}/{names['notebook']}"
        must_pass_their_tests([lesson for lesson in lessons if lesson.id == id])
        with speaking(language_of(home)):
            for_pupils(nb.cells, f"{id}.ipynb", home, lessons)
        return nb, resources
