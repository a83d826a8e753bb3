"""What pupils call, under its English name: no German is left, and the verdicts are the same."""

import inspect
import json
import re
import shutil
import subprocess
import sys
import zipfile

import ipywidgets as w
import pytest
from english import german_in
from kernel import kernel_in

import mastermind_kurs
from autograder.model.course import shipped
from mastermind_kurs import course
from mastermind_kurs.board.game import choose_rules
from mastermind_kurs.language import Name, language, speaking, tr_name, use, with_names
from mastermind_kurs.quiz.practice import QUESTIONS
from mastermind_kurs.running.records import SCRIPT
from mastermind_kurs.saved import hand_in
from mastermind_kurs.source.answers import Sought, find_attempts
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.source.programs import programs_in
from mastermind_kurs.verdict.in_process import self_check
from mastermind_kurs.views import frame, saved_work, signatures

EDITION = shipped() / "translations" / "en"
SCORER = """
def bewerte(code, tipp):
    rot = 0
    weiss = 0
    for i in range(4):
        if tipp[i] == code[i]:
            rot = rot + 1
        elif tipp[i] in code:
            weiss = weiss + 1
    return rot, weiss
"""
CALLS = [
    'self_check(exercise="code_1")', 'self_check("programm_1")', 'self_check("none")', 'hint("bewerte_1")',
    'game_board("easy", rows=2, pegs="black", coach=True, show_correct=True)', 'game_board("word", places=5)',
    'game_board("hard")', "game_board(score=3)", 'game_board(pegs="blue")', "game_board(colours=0)", "game_menu()",
    'duel(first="Ann", second="Bob", level="gaps")', 'question("none")', 'find_bug("anton")', 'find_bug("berta")',
    'make_pairs(code="3312", guess="3333")', "riddle(1)", "test_rule()", "predict()", "progress()", "my_program()",
    'my_functions("code_1", "spiel_2", old="bewerte_1")', "hand_in()", "restore()", 'compare(tally("simple"))',
    "compare(my_tally=3)", 'group_chart(guess="1122")', 'computer_guesses(strategy="simple")',
]  # fmt: skip


@pytest.fixture
def pupil(tmp_path, monkeypatch):
    """Runs English code in a folder of English lessons, and gives all that it displays."""
    monkeypatch.chdir(shutil.copytree(EDITION / "lessons", tmp_path / "kurs"))
    shown, namespace = [], {"__name__": "__main__"}
    for module in (frame, saved_work):
        monkeypatch.setattr(module, "display", lambda one, raw=False: shown.append(one))

    def run(source):
        shown.clear()
        exec(source, namespace)
        return list(shown)

    run("from mastermind_kurs import self_check\nfrom mastermind_kurs import *")
    yield run
    use("de")


def widgets_in(shown):
    for one in shown:
        if isinstance(one, w.Widget):
            yield one
            yield from widgets_in(getattr(one, "children", ()))


def text_of(shown):
    texts = [one["text/html"] if isinstance(one, dict) else getattr(one, "data", "") for one in shown]
    for widget in widgets_in(shown):
        texts += [getattr(widget, name, "") for name in ("description", "tooltip", "placeholder")]
        texts += widget._options_labels if isinstance(widget, w.Dropdown) else [getattr(widget, "value", "")]
    return "\n".join(text for text in texts if isinstance(text, str))


def tried_out(shown):
    """All that is shown while each field is filled in and each button clicked, a few times over."""
    texts = [text_of(shown)]
    for typed in ("1", "1234", "1134", "2356", "1234", "1234"):
        for widget in list(widgets_in(shown)):
            if isinstance(widget, w.Text | w.Password):
                widget.value = typed
            elif isinstance(widget, w.Dropdown) and 1 in widget.options:
                widget.value = 3
            elif isinstance(widget, w.Button) and widget.description not in ("New game", "Undo", "Clear"):
                widget.click()
            else:
                continue
            texts.append(text_of(shown))
    return "\n".join(set("\n".join(texts).split("\n")))


def test_every_name_is_called_below():
    with speaking("en"):
        assert set(re.findall(r"(\w+)\(", " ".join(CALLS))) == set(dir(mastermind_kurs))


@pytest.mark.parametrize("call", CALLS)
def test_a_view_has_no_german(pupil, call):
    text = tried_out(pupil(call))
    assert text or call == "predict()"  # it needs a kernel
    assert german_in(text, but=["abgaben", *course.STOCK]) == []


def test_every_question_has_an_english_name_and_no_german(pupil):
    for name in QUESTIONS:
        text = tried_out(pupil(f'question("{name}")'))
        assert "✓ Correct!" in text and german_in(f"{name} {text}") == []


@pytest.mark.parametrize("tool", mastermind_kurs.TOOLS)
def test_help_is_english(pupil, tool):
    english, german = getattr(mastermind_kurs, name := tr_name(tool)), getattr(mastermind_kurs, tool)
    assert english.__name__ == name and english.__doc__ != german.__doc__
    assert german_in(f"{inspect.signature(english)} {english.__doc__}") == []
    assert set(map(Name, inspect.signature(german).parameters)) <= set(signatures.PARAMETERS)


def test_python_complains_in_the_english_names(pupil):
    with pytest.raises(TypeError, match=r"^self_check\(\) missing 1 required positional argument: 'exercise'"):
        pupil("self_check()")
    with pytest.raises(TypeError, match=r"^game_board\(\) got an unexpected keyword argument 'reihen'"):
        pupil("game_board(reihen=3)")


def test_the_language_is_that_of_the_name_imported_last(pupil):
    pupil("from mastermind_kurs import rules\nimport mastermind_kurs.views.board")
    assert language() == "en" and "hint" in mastermind_kurs.__all__
    pupil("from mastermind_kurs import hinweis")
    assert language() == "de" and "hint" not in mastermind_kurs.__all__


def test_a_german_notebook_stays_german_in_an_english_folder():
    code = "from mastermind_kurs import vorhersage, course, language; print(language.language())"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=EDITION / "lessons", text=True) == "de\n"


def test_the_board_plays_with_the_notebooks_latest_function(pupil):
    shown = pupil("def score(code, guess): return 0, 0\ngame_board(score=score)")
    pupil("def score(code, guess): return 4, 0")
    shown[0].children[1].enter("1234")
    assert "You won in 1 try!" in text_of(shown)


def test_the_word_game_has_english_words():
    with speaking("en"):
        rules = choose_rules("word")
    assert len(set(rules.words)) == len(rules.words) >= 300 and not any(map(rules.objection, rules.words))
    assert "TREE" in rules.words and "BAUM" in choose_rules("wort").words


@pytest.mark.parametrize(
    ("right", "wrong", "kind"),
    [
        ("return rot, weiss", "return weiss, rot", "swapped"),
        ("return rot, weiss", "print(rot, weiss)", "print_for_return"),
        ("weiss = weiss + 1", "weiss = weissx + 1", "misspelt"),
        ("def bewerte(", "def bewerte", "bracket"),
    ],
)
def test_a_slip_is_found_in_both_editions(right, wrong, kind):
    for one in ("de", "en"):
        with speaking(one):
            source = re.sub("weiss|bewerte", lambda name: tr_name(name[0]), SCORER.replace(right, wrong))
            source = with_names(source)
            repair = self_check(course.find("bewerte_1"), [Cell(source, grade_id="bewerte_1")]).repair
            assert repair.is_right and [slip.kind for slip in repair.slips] == [kind]


def test_english_calls_are_read_whatever_is_being_spoken():
    game = "guess = input()"
    assert programs_in([Cell(game), Cell('self_check("programm_1")')]) == {"programm_1": game}
    for own, kept in (("", False), ("def hint(text):\n    print(text)\n", True)):
        (answer,) = find_attempts([Cell(f'{own}print(1)\nhint("a")', grade_id="a")], Sought("a", SCRIPT))
        assert ('hint("a")' in answer.pieces[-1][2]) == kept


@pytest.mark.slow
def test_solved_lessons_give_an_english_program_and_the_usual_zip(pupil, tmp_path):
    shutil.copytree(EDITION / "solutions", tmp_path / "kurs", dirs_exist_ok=True)
    text = text_of(pupil("my_program()"))
    assert "It runs on any computer" in text and "\nplay_game()\n" in text and german_in(text) == []
    file, data = hand_in.pack(tmp_path / "kurs", "Ann Lee and Bob Ray")
    (tmp_path / file).write_bytes(data)
    with zipfile.ZipFile(tmp_path / "Ann_Lee_and_Bob_Ray.zip") as archive:
        assert json.loads(archive.read("abgabe.json")) == {"format": 1, "name": "Ann Lee and Bob Ray"}
    assert not hand_in.other_owner(data, "Bob Ray") and hand_in.other_owner(data, "Cy Doe")


@pytest.mark.slow
def test_a_kernel_stops_and_explains_in_english(tmp_path):
    with kernel_in(shutil.copytree(EDITION / "lessons", tmp_path / "kurs")) as kernel:
        kernel.run("import mastermind_kurs.loops.watch as _watch\n_watch.SECONDS = 0.2\nmy_functions('spiel_2')")
        name = "import sys; print(sys.last_type.__name__, sys.last_value)"
        for source, words, error in (
            ("n = 0\nwhile n != 3:\n    n += 2", "# no limit", "EndlessLoop The loop was stopped."),
            ("input()", "You stopped the cell.", "Stopped You typed “stop”."),
            ("play_game()", "from lesson 07 is still missing", "StillMissing"),
            ("self_check()", "What happened?", "TypeError self_check()"),
        ):
            shown = kernel.run(source, typed=["stop"])
            assert words in shown and german_in(shown) == [] and kernel.run(name).startswith(error)
        assert (
            kernel.run("# no limit\nimport time\nt = time.time()\nwhile int(time.time() - t) < 1 or not t: pass") == ""
        )
        with speaking("en"):
            kernel.run(with_names(SCORER))
        assert "✓ Correct! score passes all the tests." in kernel.run("self_check('bewerte_1')")
