from itertools import product
from random import Random

import pytest

import mastermind_kurs
from autograder.hidden.pairs import table
from mastermind_kurs.board.choices import chosen
from mastermind_kurs.board.game import Duel, Game, choose_rules, levels
from mastermind_kurs.board.strategies import STRATEGIES, contradiction, space
from mastermind_kurs.board.words import words
from mastermind_kurs.checks.scorer import patterns
from mastermind_kurs.quiz.practice import QUESTIONS, RIDDLES, SUSPECTS, PaperStep
from mastermind_kurs.rules import CLASSIC, Rules, pairing, score, to_list


@pytest.mark.parametrize(("guess", "pins"), [("1234", (0, 3)), ("3333", (2, 0)), ("3312", (4, 0))])
def test_the_assignments_examples(guess, pins):
    assert score("3312", guess) == pins


def test_four_ways_of_scoring_agree():
    rng, arrays = Random(1), table(True)
    for _ in range(500):
        secret, guess = CLASSIC.draw(rng), CLASSIC.draw(rng)
        pins, pairs = score(secret, guess), pairing(secret, guess)
        assert pins == score(guess, secret) == (sum(i == j for i, j in pairs.items()), len(pairs) - pins.red)
        assert tuple(arrays.due[arrays.row_of[tuple(to_list(secret))], arrays.row_of[tuple(to_list(guess))]]) == pins
        assert space(CLASSIC).split(guess)[pins] >> CLASSIC.codes().index(secret) & 1


def test_there_are_14_answers():
    answers = {pins for guess in CLASSIC.codes() for pins in space(CLASSIC).split(guess)}
    assert answers == {(r, w) for r, w in product(range(5), repeat=2) if r + w <= 4} - {(3, 1)}
    assert len(answers) == 14


def test_pairs_up_to_renaming():
    assert (len(patterns(True)), len(patterns(False))) == (4111, 192)


@pytest.mark.parametrize(
    ("name", "first", "total", "worst"),
    [
        ("einfach", "1111", 7471, 9),
        ("knuth", "1122", 5801, 5),
        ("erwartung", "1123", 5696, 6),
        ("teile", "1123", 5668, 6),
        ("entropie", "1234", 5722, 6),
    ],
)
def test_strategies(name, first, total, worst):
    games = mastermind_kurs.bilanz(name)
    assert chosen(STRATEGIES, name)(space(CLASSIC).everything) == first
    assert (sum(games.values()), sum(tries * count for tries, count in games.items()), max(games)) == (
        1296,
        total,
        worst,
    )


def test_a_pupils_strategy_is_played_like_a_known_one():
    assert mastermind_kurs.bilanz(lambda candidates: candidates[0]) == mastermind_kurs.bilanz("einfach")
    with pytest.raises(ValueError, match="Wiederholt sie einen Tipp"):
        mastermind_kurs.bilanz(lambda candidates: [1, 1, 1, 1])
    with pytest.raises(ValueError, match="gibt None zurück"):
        mastermind_kurs.bilanz(lambda candidates: None)


def test_sizes_of_the_levels():
    sizes = {str(name): len(rules.codes()) for name, rules in levels().items()}
    assert sizes == {
        "leicht": 360,
        "klassisch": 1296,
        "super": 32768,
        "luecken": 59049,
        "safe": 10000,
        "wort": len(words()),
    }
    assert len(set(words())) == len(words()) >= 300
    assert not any(map(choose_rules("wort").objection, words()))


@pytest.mark.parametrize("rules", [*levels().values(), choose_rules("klassisch", 3, 12, 20)])
def test_the_coachs_count_is_the_number_of_consistent_codes(rules):
    rng = Random(2)
    game = Game(rules, rules.draw(rng))
    for _ in range(2):
        game.guess(rules.draw(rng))
    consistent = [code for code in rules.codes() if contradiction(code, game.rows) is None]
    assert list(space(rules).members(space(rules).possible(game.rows))) == consistent
    assert game.secret in consistent


def test_leading_zeros_are_kept():
    game = Game(choose_rules("safe"), "0042")
    with pytest.raises(ValueError, match="braucht 4 Stellen"):
        game.guess("42")
    game.guess("0042")
    assert game.won and len(game.rows) == 1


@pytest.mark.parametrize("arguments", [("x",), ("leicht", 7), ("wort", 5), ("super", 0), ("super", 4, "6")])
def test_impossible_rules_are_refused(arguments):
    with pytest.raises(ValueError, match="gibt es nicht|muss|braucht|stehen"):
        choose_rules(*arguments)


@pytest.mark.parametrize(
    ("tries", "winner"),
    [
        ([3], None),
        ([3, 2], "A"),
        ([2, 3], "B"),
        ([3, 3], None),
        ([None, None], None),
        ([None, 4], "A"),
        ([3, 3, 1, 2], "B"),
    ],
)
def test_duel(tries, winner):
    duel = Duel(("A", "B"))
    assert (duel.setter, duel.guesser) == ("A", "B")
    for count in tries:
        game = Game(Rules(rows=4), "1234")
        for guess in ["1111"] * (count - 1) + ["1234"] if count else ["1111"] * 4:
            game.guess(guess)
        duel.record(game)
    assert duel.winner == winner


@pytest.mark.parametrize("rows", RIDDLES.values())
def test_a_riddle_has_one_solution(rows):
    assert sum(contradiction(code, rows) is None for code in CLASSIC.codes()) == 1


def test_no_wrong_option_has_replaced_the_right_one():
    assert all(len(question.options) == (4 if question.pegs else 3) for question in QUESTIONS.values())


@pytest.mark.parametrize("suspect", SUSPECTS.values())
def test_a_suspect_can_be_exposed_but_not_by_every_guess(suspect):
    secret = to_list(suspect.secret)
    assert {suspect.fault.scorer(secret, g) == score(secret, g) for g in map(to_list, suspect.rules.codes())} == {
        True,
        False,
    }


def test_the_paper_step_holds_pupils_to_the_rules():
    step = PaperStep("3312", "3333")
    with pytest.raises(ValueError, match="kommt zuerst"):
        step.join(2, 0)
    step.join(0, 0)
    assert not step.done
    step.join(1, 1)
    with pytest.raises(ValueError, match="schon vergeben"):
        step.join(2, 0)
    with pytest.raises(ValueError, match="gleichen Ziffern"):
        step.join(2, 2)
    assert step.done and step.pins == (2, 0)
