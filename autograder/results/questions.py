"""What only the teacher can settle, one question at a time."""

from collections.abc import Iterator

from ..model.class_results import Question, Results
from ..model.standing import Key, Standing
from .notices import about_mark, late_work


def questions(standing: Standing, results: Results) -> Iterator[Question]:
    """Who is who comes first, since its answer may settle others."""
    for stays, goes in standing.maybe_one:
        yield Question("person", stays, "Ist das dieselbe Person?", other=goes)
    for student in results.students:
        if student.excused:
            continue
        unread = [mark for mark in student.exercises.values() if mark.diagnosis == "unread_file"]
        if waiting := [mark for mark in unread if mark.status == "review"]:
            yield Question("file", student.id, waiting[0].message)
        for id, mark in student.exercises.items():
            if text := about_mark(mark, standing.points.get(Key(student.id, id))):
                yield Question("answer", student.id, text, exercise=id)
    for student in results.late:
        if student.id not in standing.declined:
            yield Question("late", student.id, late_work(student, results))
