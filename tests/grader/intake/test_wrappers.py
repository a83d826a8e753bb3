"""Code in Word, RTF or a platform's text field, or under a false ending."""

import ast
import random
import subprocess
import sys
from io import BytesIO

import pytest
from classroom import LESSONS, by_name, cases, put, read_results
from wrapped import QUOTES, WRITERS, autocorrected, docx, page, paragraphs, textedit, word_file, wordpad

from autograder import pipeline
from autograder.intake.code_in_text import code_in
from autograder.intake.documents import MOST_MARKUP, read_document
from autograder.intake.download import DownloadReader
from autograder.intake.recognise import ForAPerson, NoAnswer, recognise
from autograder.intake.unpack import File
from mastermind_kurs.source.notebooks import Unreadable
from mastermind_kurs.source.statements import syntax_error, tree_of

GAME = """\
import random
code = random.sample(range(1, 7), 4)
versuche = 0
while True:
    tipp = [int(z) for z in input("Dein Tipp: ")]
    versuche += 1
    r = 0
    weiss = 0
    for i in range(5 - 1):
        if tipp[i] == code[i]:
            r += 1
        elif tipp[i] in code:
            weiss += 1
    print('rot:', str(r), "weiss:", weiss)
    if r == 4:
        print("Gewonnen nach", versuche, "Versuchen")
        break
    if versuche == 12:
        print("Verloren nach", versuche, "Versuchen")
        break
"""
ABOVE = [
    "Mastermind",
    "Name: Anna Müller (2a)",
    "Anna (2a)",
    "Aufgabe 1:",
    "12.3.2026",
    "Hier ist mein Code :)",
    "Geht's?",
]
BELOW = ["Liebe Grüsse, Anna", "Ich habe random benutzt (wie im Unterricht).", "rot: 1 weiss: 2", "For more, ask me"]


def tree(code):
    return ast.dump(tree_of(code))


def read(name, content):
    data = content if isinstance(content, bytes) else content.encode()
    return recognise(File(("Anna", name), 0, lambda: BytesIO(data), len(data)), LESSONS, [], lambda *_: set())


def taken_out(content):
    return code_in(read_document(content if isinstance(content, bytes) else content.encode()).text)


@pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)
def test_every_wrapper_gives_the_program_back(write):
    chance = random.Random(write.__name__)
    for language in QUOTES:
        text = "\n".join([*chance.sample(ABOVE, 3), "", GAME, *chance.sample(BELOW, 2)])
        for typed in (text, autocorrected(text, language)):
            first = read(f"Aufgabe 1.{WRITERS[write]}", write(typed))[0]
            assert tree(first.work.program) == tree(GAME) and "aus einem Dokument" in first.note


def test_the_sample_programs_come_back_unchanged():
    chance = random.Random(1)
    sources = [case["source"] for case in cases("programs") + cases("off_path") if "source" in case]
    sources = [source for source in sources if not syntax_error(source)]
    assert len(sources) > 30
    for source in sources:
        text = f"{chance.choice(ABOVE)}\n{source}\n{chance.choice(BELOW)}"
        assert tree(taken_out(chance.choice([docx, textedit])(text))) == tree(source)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('print("Du hast «gewonnen» – toll …")', None),
        ('x = """Regeln:\nRate den Code\n  «so»"""\nprint(x)', None),
        ("x = [1,\n2]\nRot = 1\nrot = 2\nprint(Rot, rot)", None),
        ('print("a”, x, “b")', 'print("a", x, "b")'),
        ("print(«\xa0a\xa0», f«{d[‹k›]}»)", """print("a", f"{d['k']}")"""),
        ("x\u200b = 1\nAufgabe 2:\nIf x ≤ 2:\n\tPrint(x)\n    x −= 1", "x = 1\nif x <= 2:\n    print(x)\n    x -= 1"),
        ("Titel\n    x = 1\n    if x:\n        x = 2\nGruss", "x = 1\nif x:\n    x = 2"),
        ('Rot = 0\nZahl = 1\nPrint(f"{Rot} {zahl}")', 'Rot = 0\nzahl = 1\nprint(f"{Rot} {zahl}")'),
        ("```python\nx = 1\n```", "x = 1"),
    ],
)
def test_only_the_word_processors_changes_are_undone(text, code):
    assert tree(code_in(text)) == tree(code or text)


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("while True:", "while True"),
        ("while True:", "whlie True:"),
        ("while True:", "repeat 12:"),
        ("r == 4", "r = 4"),
        ('"Versuchen")', '"Versuchen"'),
        ("        break", "        brake"),
        ('print("Gewonnen nach", versuche, "Versuchen")', 'print "Gewonnen nach", versuche, "Versuchen"'),
    ],
)
def test_the_pupils_own_slips_and_dialects_stay(right, slip):
    code = GAME.replace(right, slip)
    assert taken_out(docx(autocorrected(f"Mein Spiel\n{code}", "swiss"))) == f"# Mein Spiel\n{code}"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx(GAME.replace("    ", "")), "Einrückung"),
        (docx('print "Hallo"\n' + GAME.replace("    ", "")), "Einrückung"),
        (paragraphs(GAME).replace("&nbsp; ", ""), "Einrückung"),
        (docx(GAME.replace("    weiss = 0", "    • weiss = 0")), "kein Python"),
        (docx(GAME.replace("Dein Tipp", "Dein\nTipp")), "kein Python"),
        (docx(GAME + "Rot = richtige Stelle"), "kein Python"),
        (docx("Ich habe es mit random versucht."), "kein Python-Programm"),
        (docx(""), "kein Python-Programm"),
        (page('<p><img src="data:image/png;base64,AAAA"></p>'), "Bild"),
        (wordpad("Mein Code:")[:-1] + r"{\pict\pngblip 89504e}}", "Bild"),
        (page(f'<main class="jp-Notebook"><pre>{GAME}</pre></main>'), "Notebook"),
        (docx(GAME)[:300], "beschädigt"),
        (word_file("<w:p>"), "beschädigt"),
        (word_file("", **{"word/styles.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "beschädigt"),
        (word_file(" " * MOST_MARKUP), "8 MB"),
        (docx("x = 1\n" + "#" * 3_000_000), "2 MB"),
        (b"\xd0\xcf\x11\xe0\0\0input()", "DOCX-Datei"),
    ],
    ids=range(17),
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read("aufgabe1.docx", content)


@pytest.mark.parametrize("name", ["Aufgabe 1", "Aufgabe 1 v1.2", "aufgabe1.phyton", "aufgabe1.docx", "Aufgabe 1. Anna"])
def test_python_under_any_ending_is_read_as_it_is(name):
    code = GAME.replace("while True", "While True")
    assert read(name, code)[0].work == read("aufgabe1.py", code)[0].work


def test_other_languages_and_notes_are_not_taken_for_python():
    for name, text in {"a.js": "x = input();\nwhile (x) {\n}", "a.md": f"# Spiel\n```\n{GAME}```"}.items():
        with pytest.raises(ForAPerson):
            read(name, text)
    with pytest.raises(NoAnswer):
        read("onlinetext.html", page("<p>Es war schwierig (vor allem weiss).</p>"))


@pytest.mark.slow
def test_a_class_gets_the_marks_of_its_clean_files_or_a_question(tmp_path):
    slip = GAME.replace("while True:", "while True")
    files = {
        "Ada/aufgabe1.py": GAME,
        "Ben/Aufgabe 1.docx": docx(autocorrected(f"Ben, 2a\n{GAME}", "swiss")),
        "Cem/Aufgabe 1 v1.2": GAME,
        "Dan/aufgabe1.py": slip,
        "Eva/aufgabe1.py": textedit(autocorrected(slip, "german")),
        "Fay/aufgabe1.docx": docx(GAME.replace("    ", "")),
        "Gil/aufgabe1.docx": docx("Siehe Foto"),
        "Hal/aufgabe1.html": page(f'<pre>{GAME}</pre><img src="aufgabe2.png">'),
    }
    pipeline.run(put(tmp_path / "in", files), tmp_path / "out", lessons=["02", "04", "05"])
    pupils = by_name(read_results(tmp_path / "out"))
    marks = {name: [(m["points"], m["status"]) for m in one["exercises"].values()] for name, one in pupils.items()}
    assert marks["Ada"] == marks["Ben"] == marks["Cem"] == marks["Hal"] != marks["Dan"] == marks["Eva"]
    assert pupils["Ada"]["grade"] == 6 and pupils["Dan"]["points"] > 0
    assert [name for name, one in pupils.items() if one["provisional"]] == ["Fay", "Gil"]
    assert any("aus einem Dokument" in note for note in pupils["Ben"]["exercises"]["spiel_1"]["notes"])
    pipeline.run(tmp_path / "in", tmp_path / "both", lessons=["02", "06"])
    pupils = by_name(read_results(tmp_path / "both"))
    assert pupils["Hal"]["provisional"] and not pupils["Ben"]["provisional"]  # the picture may be Aufgabe II


def test_a_lone_document_or_two_versions_make_no_pupil_of_a_file_name(tmp_path):
    def senders(path):
        download = DownloadReader(LESSONS, [], lambda *_: {False}).read(path, [], []).download
        return [(one.sender.name, one.sender.origin) for one in download.hand_ins]

    put(tmp_path, {"aufgabe1/spiel.docx": docx(GAME), "aufgabe1/spiel.py": GAME})
    assert senders(tmp_path / "aufgabe1/spiel.docx") == senders(tmp_path / "aufgabe1/spiel.py")
    put(tmp_path / "b", {f"{who}/Aufgabe {n} v1.{n}": GAME for who in ("Anna", "Ben") for n in (1, 2)})
    assert [name for name, _ in senders(tmp_path / "b")] == ["Anna", "Ben"]


def test_the_libraries_are_loaded_only_for_a_document():
    code = "import sys, autograder.intake.download; print({'mammoth', 'striprtf', 'bs4'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
