"""The English guide says what the German one does, which other tests hold to the course."""

import json
import re
from textwrap import dedent

from classroom import ROOT
from english import german_in

from autograder.model.translating import dictionary
from autograder.publish.catalogue import entries_of
from autograder.publish.new_lesson import TEMPLATE
from autograder.teaching import timing
from mastermind_kurs.language import speaking, tr, tr_as

GERMAN, ENGLISH = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("leitfaden.md", "guide.md"))


def marked(guide):
    return {"".join(found) for found in re.findall(r"\*\*([^*«]+)\*\*|[«“]([^»”]+)", " ".join(guide.split()))}


def test_it_names_the_same_tabs_and_buttons_by_their_english_labels():
    texts = {entry for path in (ROOT / "autograder" / "desk").glob("*.py") for entry in entries_of(path)}
    with speaking("en"):
        labels = {tr_as(context, text) if context else tr(text) for context, text in texts if text in marked(GERMAN)}
    assert len(labels) > 10 and labels - {one[0].upper() + one[1:] for one in marked(ENGLISH)} == set()


def test_it_has_the_same_rubric():
    def rubric(guide):
        rows = re.findall(r"(?m)^\| `(\w+)` \| ([\d.]+) \| (.*) \|$", guide)
        return [(id, points, re.findall(r"\*? \([\d.]+\)", lines)) for id, points, lines in rows]

    assert rubric(ENGLISH) == rubric(GERMAN) != []


def test_it_states_the_rule_for_timings():
    facts = [f"12 periods of {timing.PERIOD} minutes", f"{timing.WORK} minutes", f"{timing.WORDS_A_MINUTE} words"]
    facts += [
        f"{timing.CELL} minutes per cell",
        f"{timing.TASK} per",
        f"{timing.NEW_LINE} per new",
        f"{timing.GAME} per game",
    ]
    assert [fact for fact in facts if fact not in " ".join(ENGLISH.split())] == []


def test_its_example_is_from_the_english_template():
    cells = dictionary("de", "en").notebook(json.loads(TEMPLATE.read_bytes()))["cells"]
    template = "".join(line for cell in cells for line in cell["source"])
    lines = [line for block in re.findall(r"(?s)```python\n(.*?)```", ENGLISH) for line in dedent(block).splitlines()]
    assert lines and [line for line in lines if line not in template] == []


def test_its_only_german_is_file_names_and_ids():
    assert german_in(re.sub(r"(?s)```.*?```|`.*?`", "", ENGLISH), but=["Links", "servers"]) == []
