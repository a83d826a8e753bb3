"""Each variant, played to its end on the real widget without a browser."""

from random import Random

import pytest

from mastermind_kurs.board.choices import chosen
from mastermind_kurs.board.game import choose_rules, levels
from mastermind_kurs.board.strategies import STRATEGIES, space
from mastermind_kurs.rules import CLASSIC, score
from mastermind_kurs.views import variants
from mastermind_kurs.views.board import Board, Options
from mastermind_kurs.views.codebreaker import Codebreaker
from mastermind_kurs.views.variants import games


def sixes():
    return [6, 6, 6, 6]


@pytest.mark.parametrize("rules", [*levels().values(), choose_rules("klassisch", 3, 12, 20)])
def test_a_variant_is_won_by_deduction(rules):
    board, rng = Board(rules, games(rules), Options(coach=True)), Random(1)
    board.game.secret = rules.draw(rng)
    while not board.game.over:
        possible = list(space(rules).members(space(rules).possible(board.game.rows)))
        assert f"Noch {len(possible)} Code" in board.coach.value
        for symbol in rng.choice(possible):
            board.put(symbol)
        board.check()
    assert "Gewonnen" in board.message.value and all(widget.disabled for widget in board.inputs)


def test_the_secret_stays_hidden_until_the_game_is_lost():
    rules = choose_rules("klassisch", rows=2)
    board = Board(rules, games(rules, lambda: sixes), Options(black=True))
    board.submit("1111")
    assert ">6<" not in board.history.value and "0 schwarz" in board.history.value
    board.submit("1111")
    assert board.history.value.count(">6<") == 4 and "Verloren nach 2 Versuchen" in board.message.value


@pytest.mark.parametrize(
    ("generator", "words"),
    [(lambda: [1, 2, 3], "Länge 3"), (lambda: [1, 2, 3, 77], "nicht erlaubt"), (lambda: 1 / 0, "durch 0")],
)
def test_a_faulty_generator_is_shown_on_the_board(generator, words):
    assert words in Board(CLASSIC, games(CLASSIC, lambda: generator), Options()).message.value


@pytest.fixture
def notebook(monkeypatch):
    """Runs a cell, and returns the board that was shown last."""
    boards, namespace = [None], {"__name__": "__main__", "spielbrett": variants.spielbrett}
    monkeypatch.setattr(variants, "show", boards.append)
    return lambda cell: exec(cell, namespace) or boards[-1]


def pins_in_a_new_game(board):
    board.restart()
    board.enter("1243")
    return [tuple(pins) for _, pins in board.game.rows]


@pytest.mark.parametrize("name", ["bewerte", "bewerte_alt"])
def test_a_new_game_uses_the_mended_functions(notebook, name):
    notebook("def erzeuge_code(): return [1, 2, 3]")
    notebook(f"from_elsewhere = {{}}; exec('def bewerte(code, tipp): return 2, 4', from_elsewhere); _ = {name} = "
             "from_elsewhere['bewerte']")  # fmt: skip
    board = notebook(f"spielbrett(erzeuge_code=erzeuge_code, bewerte={name})")
    assert "Länge 3" in board.message.value
    notebook("def erzeuge_code(): return [1, 2, 3, 4]")
    assert pins_in_a_new_game(board) == [(2, 4)] and board.game.secret == "1234"
    notebook(f"def {name}(code, tipp): return 2, 2")
    assert pins_in_a_new_game(board) == [(2, 2)]
    notebook(f"{name} = 3")
    assert pins_in_a_new_game(board) == [] and "keine Funktion" in board.message.value


def test_the_board_takes_a_function_without_a_name(notebook):
    assert pins_in_a_new_game(notebook("spielbrett(bewerte=lambda code, tipp: (1, 3))")) == [(1, 3)]


def test_a_second_click_on_check_keeps_the_ending():
    board = Board(CLASSIC, games(CLASSIC, lambda: sixes), Options())
    board.enter("6666")
    board.check()
    assert "Gewonnen" in board.message.value


def test_refused_text_gives_way_to_pegs():
    board = Board(CLASSIC, games(CLASSIC, lambda: sixes), Options())
    board.enter("1237")
    for symbol in "1234":
        board.put(symbol)
    board.check()
    assert [guess for guess, _ in board.game.rows] == ["1234"]


def test_the_computer_cracks_a_secret_in_five():
    breaker = Codebreaker(chosen(STRATEGIES, "knuth"))
    while "Geknackt" not in breaker.message.value:
        breaker.red.value, breaker.white.value = score("3632", breaker.guess)
        breaker.answer()
    assert breaker.guess == "3632" and len(breaker.game.rows) <= 5
