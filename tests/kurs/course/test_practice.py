"""What gives no points: the small exercises, the simpler versions and the hard cases."""

import re
from difflib import get_close_matches
from itertools import product

import pytest
from classroom import MODEL, self_checked

from mastermind_kurs.checks.misconceptions import MISCONCEPTIONS
from mastermind_kurs.course import EXERCISES, SIMPLER, UNGRADED, find
from mastermind_kurs.quiz.practice import HARD_CASES
from mastermind_kurs.rules import Pins, score, to_list
from mastermind_kurs.views import hints
from mastermind_kurs.views.own_rule import RuleTrial

BODIES = {
    "code_1": """
    wurf = random.randint(1, 6)
    while wurf in bisher:
        wurf = random.randint(1, 6)
    return wurf""",
    "liste": """
    neu = []
    for zeichen in text:
        neu.append(zeichen)
    return neu""",
    "gueltig_1": """
    for zeichen in text:
        if zeichen not in "123456":
            return False
    return True""",
    "bewerte_1": """
    rot = 0
    for i in range(4):
        if code[i] == tipp[i]:
            rot = rot + 1
    return rot""",
    "spiel_1": """
    anzahl = 0
    while True:
        text = input("Zahl: ")
        anzahl = anzahl + 1
        if text == "4":
            print("Gewonnen")
            break
        if anzahl == 3:
            print("Verloren")
            break""",
    "code_2": """
    wurf = random.randint(1, 6)
    return [wurf, random.randint(1, 6)]""",
    "gueltig_2": """
    return len(text) == 4""",
    "bewerte_2": """
    rest = oben.copy()
    paare = 0
    for zahl in unten:
        if zahl in rest:
            paare = paare + 1
            rest.remove(zahl)
    return paare""",
    "spiel_2": """
    if not ist_gueltig(text):
        return "nochmals"
    rot, weiss = bewerte(code, in_liste(text))
    if rot == 4:
        return "gewonnen"
    return "weiter" """,
    "alle_codes": """
    codes = []
    for a in range(1, 7):
        for b in range(1, 7):
            codes.append([a, b])
    return codes""",
    "filter": """
    r, w = bewerte(kandidat, tipp)
    return r == rot and w == weiss""",
    "knacker": """
    rot, weiss = bewerte(code, tipp)
    return len(filtere(alle_codes(), tipp, rot, weiss))""",
    "gruppen": """
    striche = {}
    for zahl in reversed(zahlen):
        striche[zahl] = zahlen.count(zahl)
    return striche""",
    "knuth": """
    return max(gruppen(kandidaten, tipp).values())""",
}
RIGHT = MODEL | {
    one.id: f"import random\ndef {one.function}({one.parameters}):{BODIES[one.leads_to]}" for one in SIMPLER.values()
}
MISTAKES = [
    ("dreifach", "* 3", "+ 3", "`dreifach(5)` gibt `8` zurück. Richtig wäre `15`."),
    ("dreifach", "zahl * 3", "15", "festen Zahl"),
    ("dreifach", "zahl * 3", '"zahl * 3"', "Verlangt ist eine Zahl"),
    ("flaeche", "*", "+", "Häuschen"),
    ("groessere", "a > b", "a < b", "ist `a` grösser"),
    ("groessere", "else:", "if b > a:", "`groessere(4, 4)` gibt nichts zurück"),
    ("sechser", "    return", "        return", "hinter die Schleife"),
    ("sechser", "anzahl + 1", "anzahl + wurf", "um wie viel"),
    ("sechser", "anzahl + 1", "1", "bei jeder 6"),
    ("verdopple", "    return", "        return", "erst nach der Schleife"),
    ("verdopple", "return neu", "return zahlen", "die neue Liste"),
    ("abkuerzung", "> grenze", ">= grenze", "grösser als sie selbst"),
    ("schritt_laenge", "!= 4", "< 4", "zu lang"),
    ("schritt_zeichen", "    return True", "        return True", "alle Zeichen geprüft"),
    ("schritt_zeichen", '"123456"', "[1, 2, 3, 4, 5, 6]", "ist Text"),
    ("schritt_doppelte", "> 1", "> 0", "Ab welcher Anzahl"),
    ("schritt_doppelte", "> 1", "== 2", "Auch dreimal"),
    ("schritt_versuch", "in_liste(text)", "text", "Tipp als Liste"),
    ("schritt_sieg", "            break", "        break", "nur bei 4 rot"),
    ("schritt_sieg", "            break", "", "was beendet die Schleife"),
    ("schritt_sieg", "rot == 4", "rot + weiss == 4", "Nur 4 rot"),
    ("schritt_sieg", '"Gewonnen! Versuche:", versuche', '"Gewonnen!"', "Jetzt kommt der Zähler"),
    ("code_1_einfach", "while", "if", "Wie lange würfelst du"),
    ("code_1_einfach", "(1, 6)", "(1, 5)", "`[1, 2, 3, 4, 5]`"),
    ("code_1_einfach", "    return", "    bisher.append(wurf)\n    return", "verändert eine Liste"),
    ("liste_einfach", "(zeichen)", "(int(zeichen))", "kein `int`"),
    ("liste_einfach", "(zeichen)", "(text)", "einzeln"),
    ("gueltig_1_einfach", "    return True", "        return True", "alle Zeichen geprüft"),
    ("gueltig_1_einfach", '"123456"', "[1, 2, 3, 4, 5, 6]", "ist Text"),
    ("bewerte_1_einfach", "range(4)", "range(3)", "0, 1, 2 und 3"),
    ("bewerte_1_einfach", "code[i] == tipp[i]", "tipp[i] in code", "dieselbe Stelle"),
    ("spiel_1_einfach", '"4"', "4", "liefert Text"),
    ("spiel_1_einfach", "== 3", "== 4", "wartet dann noch auf eine Eingabe"),
    ("spiel_1_einfach", "== 3", "== 2", "zu früh"),
    ("spiel_1_einfach", '"4":', '"4" and anzahl < 3:', "letzte Versuch"),
    ("spiel_1_einfach", 'print("Verloren")', "pass", "Darin fehlt «Verloren»"),
    ("spiel_1_einfach", "    anzahl = 0\n", "", "bricht ab"),
    ("code_2_einfach", "wurf, random.randint(1, 6)", "wurf, wurf", "jede Stelle neu"),
    ("code_2_einfach", "[wurf, ", "[", "Wie oft"),
    ("gueltig_2_einfach", "==", ">=", "zu lang"),
    ("bewerte_2_einfach", "rest.remove(zahl)", "pass", "Oben gibt es nur eine 3"),
    ("bewerte_2_einfach", ".copy()", "", "verändert eine Liste"),
    ("spiel_2_einfach", "in_liste(text)", "text", "eine Liste"),
    ("spiel_2_einfach", "rot == 4", "rot + weiss == 4", "4 weisse"),
    ("alle_codes_einfach", "(1, 7)", "(1, 6)", "das Ende nicht dazu"),
    ("filter_einfach", " and w == weiss", "", "auch Weiss"),
    ("knacker_einfach", "tipp, rot, weiss", "tipp, weiss, rot", "Richtig wäre `1`"),
    ("gruppen_einfach", "zahlen.count(zahl)", "1", "schon ein Schlüssel"),
    ("knuth_einfach", "max", "min", "den grössten"),
]


@pytest.mark.parametrize("name", UNGRADED)
def test_a_right_answer_passes(name):
    assert self_checked(name, RIGHT[name]).status == "passed"


@pytest.mark.parametrize(("name", "old", "new", "words"), MISTAKES)
@pytest.mark.slow
def test_a_typical_mistake_gets_its_own_question(name, old, new, words):
    assert old in RIGHT[name]
    verdict = self_checked(name, RIGHT[name].replace(old, new))
    assert verdict.status == "failed" and (finding := verdict.finding)
    assert finding.advice and words in f"{finding.message} {finding.advice}"


@pytest.mark.parametrize("name", [name for name in UNGRADED if "return" in RIGHT[name]])
def test_print_in_place_of_return_is_named(name):
    source = re.sub(r"return (.+)", r"print(\1)", RIGHT[name])
    assert self_checked(name, source).finding.diagnosis == "prints_instead_of_returning"


def test_no_small_exercise_can_be_taken_for_a_graded_one():
    graded = [exercise.function for exercise in EXERCISES.values()]
    assert not UNGRADED.keys() & EXERCISES.keys()
    assert not [one.function for one in UNGRADED.values() if get_close_matches(one.function, graded, cutoff=0.7)]


@pytest.mark.parametrize("exercise", list(map(find, SIMPLER)), ids=lambda exercise: exercise.id)
def test_the_simpler_version_follows_the_last_hint(exercise, monkeypatch):
    shown = []
    monkeypatch.setattr(hints, "show", shown.append)
    monkeypatch.setattr(hints, "found_slips", {})
    hints.hinweis(exercise.id)
    view, count = shown[0], 4 if exercise.puzzle else 3
    for number in range(2, count + 1):
        assert view.more.description == f"Nächster Hinweis ({number} von {count})"
        view.more.click()
    assert view.more.description == "Zeig mir eine einfachere Übung"
    view.more.click()
    assert f'selbsttest("{exercise.id}_einfach")' in view.seen.children[-1].value


def test_the_hard_cases_expose_every_known_wrong_rule():
    pairs = [(to_list(case.secret), to_list(case.guess)) for case in HARD_CASES]
    unexposed = [known.id for known in MISCONCEPTIONS if all(known.scorer(*pair) == score(*pair) for pair in pairs)]
    assert unexposed == []


@pytest.mark.parametrize("case", HARD_CASES, ids=lambda case: case.secret)
def test_only_the_right_pins_fit_a_hard_case(case):
    fitting = [pins for pins in product(range(5), repeat=2) if not case.doubt_about(Pins(*pins))]
    assert fitting == [score(case.secret, case.guess)]


def test_a_rule_is_tried_case_by_case():
    trial = RuleTrial()
    for case in HARD_CASES:
        assert not trial.method.children
        trial.red.value, trial.white.value = score(case.secret, case.guess)
        trial.check_button.click()
        assert "mm-good" in trial.reply.value
        trial.next_button.click()
        trial.next_button.click()
    assert "alle Fälle gelöst" in trial.reply.value
    trial.method.open_button.click()
    assert "Rest sammeln" in trial.method.children[0].value


def test_the_method_opens_after_three_different_misses_and_a_rule_in_words():
    trial = RuleTrial()
    method = trial.method
    for white in (0, 0, 0, 2, 3):
        assert not method.children
        trial.white.value = white
        trial.check_button.click()
        assert "passt nicht" in trial.reply.value
    assert method.rule in method.children
    for rule in ("", "weiss nicht", "a a a a a a a", "Jede Ziffer, die vorkommt, gibt einen Stift."):
        assert "Rest sammeln" not in method.children[0].value
        method.rule.value = rule
        method.open_button.click()
    method.practise_button.click()
    trial.check_button.click()
    assert "Rest sammeln" in method.children[0].value and method.children[-1].step.guess == "5544"
