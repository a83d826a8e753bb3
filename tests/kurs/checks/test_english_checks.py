"""What the checks know by name or by word, they know in English too."""

import pytest
from classroom import TASKS
from english import german_in

from autograder.grading import grade
from autograder.model.work import Work
from mastermind_kurs.checks.errors import explain
from mastermind_kurs.checks.misconceptions import MISCONCEPTIONS
from mastermind_kurs.checks.playing.known_words import is_only_a_count, names_both_colours, says_lost, says_won
from mastermind_kurs.checks.playing.sentences import sentences
from mastermind_kurs.course import find
from mastermind_kurs.language import speaking, with_names
from mastermind_kurs.rules import CLASSIC, Rules
from mastermind_kurs.running.records import Crash
from mastermind_kurs.running.values import CannotCross, encode
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.verdict.in_process import self_check

GAME = """\
def spiele():
    code = erzeuge_code()
    n = 0
    while True:
        text = input("> ")
        if not ist_gueltig(text):
            continue
        n = n + 1
        r, w = bewerte(code, in_liste(text))
        print(f"PINS")
        if r == 4:
            print(f"WIN")
            break
        if n == 12:
            print(f"LOSS")
            break
"""
USUAL = {
    "PINS": ("rot: {r} weiss: {w}", "red: {r} white: {w}"),
    "WIN": ("Gewonnen! Versuche: {n}", "You won! Tries: {n}"),
    "LOSS": ("Verloren! Versuche: {n}", "You lost! Tries: {n}"),
}


@pytest.mark.parametrize(
    ("part", "german", "english", "due"),
    [
        ("WIN", *USUAL["WIN"], "passed"),
        ("WIN", "Du hast im {n}. Versuch gewonnen", "You have won on the {n}th try", "passed"),
        ("WIN", "Geschafft, in {n} Zügen", "Got it in {n} moves", "own words"),
        ("WIN", "Anzahl Versuche: {n}", "Number of guesses: {n}", "ending_not_named"),
        ("WIN", "Leider verloren, mit {n} Versuchen", "Sadly you lost, with {n} attempts", "win_is_lost"),
        ("LOSS", "Bravo, du hast in {n} Runden gewonnen", "Well done, you've won in {n} rounds", "loss_is_won"),
        ("LOSS", "Verloren nach zwölf Versuchen", "You lost after twelve guesses", "passed"),
        ("LOSS", "Verloren", "You lost", "count_not_shown"),
        ("PINS", "{r} rote und {w} weisse Stifte", "{r} red and {w} white pegs", "passed"),
        ("PINS", "rot: {w} weiss: {r}", "red: {w} white: {r}", "swapped"),
        ("PINS", "rot: {w} fast: {r}", "red: {w} close: {r}", "swapped"),
        ("PINS", "{w} Volltreffer, {r} an anderer Stelle", "{w} exact matches, {r} in another place", "swapped"),
        ("PINS", "rot: {r}", "red: {r}", "pins_not_shown"),
        ("PINS", "{r + w} insgesamt, rot: {r}", "{r + w} altogether, red: {r}", "game_not_understood"),
    ],
)
def test_a_game_in_english_words_gets_the_verdict_of_its_german_twin(part, german, english, due):
    for side, language in enumerate(("de", "en")):
        with speaking(language):
            source = with_names(GAME)
            for name, texts in (USUAL | {part: (german, english)}).items():
                source = source.replace(name, texts[side])
            verdict = self_check(find("spiel_1"), [Cell(source, grade_id="spiel_1")])
        passed = "own words" if verdict.remark else "passed"
        assert (language, verdict.finding.diagnosis if verdict.finding else passed) == (language, due)


def test_the_words_of_the_english_catalogue_mean_nothing_in_the_german_edition():
    for language in ("en", "de", "en"):
        with speaking(language):
            known = [
                says_won(*sentences("You won with 5 guesses")),
                says_lost(*sentences("Too bad, you lost")),
                is_only_a_count(*sentences("Attempts: 5")),
                names_both_colours("2 exact hits, 1 misplaced"),
            ]
        assert known == [language == "en"] * 4


@pytest.mark.parametrize(
    ("name", "words"), [("score", "`def score`"), ("score_old", "`def score`"), ("self_check", "top cell of this")]
)
def test_an_unknown_name_of_the_course_is_explained_in_its_own_edition_alone(name, words):
    crash = Crash("NameError", f"name '{name}' is not defined")
    assert "Anführungszeichen" in explain(crash)[1]
    with speaking("en"):
        assert words in explain(crash)[1]
        assert "quotation marks" in explain(Crash("NameError", "name 'bewerte' is not defined"))[1]


def test_a_function_that_is_still_missing_explains_itself():
    with speaking("en"):
        assert explain(Crash("StillMissing", "Write it first.")) == ("not_written_yet", "Write it first.")


def test_a_game_may_not_lean_on_the_old_scorer():
    source = "def score(code, guess):\n    return score_old(code, guess)"
    with speaking("en"):
        assert (
            self_check(find("bewerte_2"), [Cell(source, grade_id="bewerte_2")]).finding.diagnosis == "uses_other_lesson"
        )


def test_a_misconception_names_the_two_lists_in_english():
    with speaking("en"):
        texts = [known.text for known in MISCONCEPTIONS if known.id == "only_last_place"]
        assert german_in(" ".join(f"{known.text} {known.advice}" for known in MISCONCEPTIONS)) == []
    assert texts == [f"You only score the last place of the {name}." for name in ("guess", "code")]


def test_the_rules_object_in_english():
    with speaking("en"):
        assert CLASSIC.objection("123", called="Code") == "A code needs 4 places. Yours has 3."
        assert Rules(places=1).objection("12") == "A guess needs 1 place. Yours has 2."
        assert "1 to 6, and 0 for an empty hole" in Rules(symbols="0123456", holes=True).objection("7")


def test_the_words_that_are_made_where_the_code_runs_follow_the_language():
    with speaking("en"), pytest.raises(CannotCross, match=r"A value \(object\) cannot"):
        encode(object())
    for language, words in (("en", "<huge number>"), ("de", "<riesige Zahl>")):
        with speaking(language):
            cell = Cell(with_names("def in_liste(text):\n    return 10**30"), grade_id="liste")
        assert words in grade(TASKS["liste"], Work([cell], None, language)).message
