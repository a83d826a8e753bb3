"""Searches for the roles of a game's `input()` sites: which takes the guess, in what form, and what the rest want."""

import heapq
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from ...language import tr
from ...running.peek import BY_NAME
from ...running.texts import Text
from ...running.typist import lines_of
from ..findings import Failed, Finding, Unjudged
from .alphabets import alphabets_in
from .lab import Lab
from .played import GUESS, Form, Manner, Played, Roles
from .sentences import plain_text, without_code
from .understanding import GLANCES, Evidence, Understanding, understand

MOST_GAMES = 1200  # for one search; a plain game needs about 50
MOST_HANGS = 6
MOST_ANSWERS = 24
FIRST_GUESS = "1234"
_FORMS = (Form(), Form(" "), Form(","), Form(keys=4), Form(", ", in_brackets=True))
_USUAL_ANSWERS = ("1", "4", "6", "12", "Kim")  # a menu's first entry, the assignment's numbers, a name
_VALID = ("1234", "2345", "3456", "4561", "5612", "6123")
INPUT_ERRORS = ("ValueError", "IndexError", "KeyError", "SyntaxError")  # what typing the wrong thing can cause


def answers_for(lab: Lab, game: Played) -> list[str]:
    """What the question at which the game waits might accept: Enter, what it offers, and the code's own texts."""
    turn, lines = game.play.turns[-1], lines_of(game.last_site)
    question = re.findall(r"\w+", plain_text(turn.printed[-400:] + " " + turn.prompt))

    def distance(text: Text) -> int:
        """An answer is mostly compared with a text in the next few lines."""
        return min((text[1] - line if text[1] >= line else 3 * (line - text[1]) for line in lines), default=0)

    own = [text for text, _ in sorted(lab.texts, key=distance) if re.fullmatch(r"[^\W_]+( \w+)?", text)]
    mentioned = {word.lower() for word in question}
    offered = [text for text in own if text.lower() in mentioned] + [word for word in question if len(word) == 1]
    in_variables = [text for text, line in lab.texts if not line and text in own]
    numbers = [word for word in question if word.isdecimal()]
    answers = dict.fromkeys(["", *offered[:8], *_USUAL_ANSWERS, *numbers[:4], *own[:6], *in_variables[:6], *own])
    # Four digits could set the secret, in a game for two.
    return [answer for answer in answers if not re.fullmatch(r"\d{4}", answer)][:MOST_ANSWERS]


def _forms(lab: Lab, waiting: Played) -> list[Form]:
    own = {Form(text) for text, _ in lab.texts if re.fullmatch(r"[,;./|-] ?", text)}
    forms = [*_FORMS, *sorted(own - set(_FORMS))]
    if not lab.function.whole_program or not waiting.play.turns[-1].names:  # a lesson's game gets digits from us
        return forms
    starts = lab.play_all(waiting.manner, [(seed, []) for seed in range(GLANCES)])
    alphabets = alphabets_in([game.play.turns[-1] for game in starts])
    in_symbols = [form._replace(alphabet=one) for one in alphabets for form in forms if not form.in_brackets]
    return [*forms, *in_symbols] if _has_a_secret(waiting) else [*in_symbols, *forms]


class Search:
    """Walks from question to question. At each it first tries a guess in every form, then every fixed answer."""

    def __init__(self, lab: Lab, roles: Roles, most_games: int = MOST_GAMES) -> None:
        self.lab = lab
        self.guessed: list[Played] = []  # the games in which 1234 was typed as the assignment has it
        self.misnamed: list[Played] = []  # those, in any form, that got as far as a name that does not exist
        self._answered: dict[tuple[object, ...], Played] = {}  # one game for each form and reply
        self._queue: list[tuple[int, int, Played]] = []
        self._order = count()
        self._last_game, self._last_hang = lab.games + most_games, lab.hangs + MOST_HANGS
        self.start = self._play(Manner(roles))
        self._wait_at(self.start, cost=0)

    def _play(self, manner: Manner) -> Played:
        game = self.lab.play(manner, 0, [FIRST_GUESS])
        if game.taken and game.crash and game.crash.kind in ("NameError", "AttributeError"):
            self.misnamed.append(game)
        if game.taken and not game.crash:
            self._answered.setdefault((manner.form, game.last_site, game.reply(1)), game)
        return game

    def _wait_at(self, game: Played, cost: int) -> None:
        if game.unknown_site:
            heapq.heappush(self._queue, (cost, next(self._order), game))

    @property
    def _is_spent(self) -> bool:
        return self.lab.hangs >= self._last_hang or self.lab.games >= self._last_game

    def run(self) -> Understanding | None:
        best = None
        while self._queue and not self._is_spent:
            cost, _, waiting = heapq.heappop(self._queue)
            for found in filter(None, self._try_site(waiting, cost)):
                if found.evidence is Evidence.PINS:
                    return found
                if not best or found.evidence > best.evidence:
                    best = found
            if best and best.evidence is Evidence.SECRET:
                break
        return best

    def _try_site(self, waiting: Played, cost: int) -> Iterator[Understanding | None]:
        manner, site = waiting.manner, waiting.unknown_site
        if not waiting.taken:
            for form in _forms(self.lab, waiting):
                if self._is_spent:
                    return
                game = self._play(Manner(manner.roles | {site: GUESS}, form))
                if form == Form():
                    self.guessed.append(game)
                yield understand(self.lab, game)
                if game.taken:  # the pins may come after one more question, such as "Sicher?"
                    self._wait_at(game, cost + (3 if not _has_a_secret(game) else 0 if form == Form() else 1))
        # Answers that lead to the same place most likely make no difference, so all but the first wait their turn.
        arrivals: Counter[tuple[object, ...]] = Counter()
        for answer in answers_for(self.lab, waiting):
            if self._is_spent:
                return
            game = self._play(manner.with_role(site, answer))
            lengths = sorted({len(digits) for digits in game.play.turns[-1].variables.values()} - {1})
            arrival = game.last_site, str(lengths), bool(game.crash), game.reply(1)
            if waiting.taken and not arrivals[arrival]:
                yield understand(self.lab, game)
            if (
                not waiting.taken
                and answer.isdecimal()
                and not _has_a_secret(waiting)
                and self._draws_as_assigned(game)
            ):
                self._wait_at(game, min(cost, 0) - 1)
            elif not waiting.taken:  # a number may set the size of the game, while one name is as good as another
                self._wait_at(game, cost + arrivals[arrival] * (1 if answer.isdecimal() else 4))
            arrivals[arrival] += 1

    def _draws_as_assigned(self, game: Played) -> bool:
        """Whether a variable now holds four of the digits 1 to 6. Then the questions about sizes are answered well."""
        if not game.unknown_site or not _has_a_secret(game):
            return False
        starts = self.lab.play_all(game.manner, [(seed, []) for seed in range(8)])
        held = [
            [one.play.turns[-1].variables.get(path, "") for one in starts] for path in game.play.turns[-1].variables
        ]
        return any({*map(len, codes)} == {4} and {*"".join(codes)} == {*"123456"} for codes in held)

    def must_not_prefer_invalid_guesses(self) -> None:
        """Raises Unjudged if the game has one reply for all valid guesses, but scores short ones, or those with a 7.

        If it refuses both, it may just want them in a form that we do not know.
        """

        def replies(game: Played, guesses: Sequence[str]) -> set[str]:
            games = self.lab.play_all(game.manner, [(game.seed, [guess]) for guess in guesses], watch=[])
            return {without_code(one.reply(1), one.guesses[0]) for one in games if not one.crash}

        for game in self._answered.values():
            if self.lab.hangs >= self._last_hang:
                return
            invalid = (replies(game, [guess[:3] + end for guess in _VALID]) for end in ("7", ""))
            if len(replies(game, _VALID)) == 1 and any(len(different) > 1 for different in invalid):
                raise Unjudged(refusal(game).finding)

    def failure(self) -> Failed:
        """Why nothing was learnt. That is the game's fault only if no way of typing could have helped."""
        is_program = self.lab.function.whole_program
        crashes = [(game, game.crash) for game in [self.start, *self.guessed, *self.misnamed] if game.crash]
        if crashes:
            game, crash = min(crashes, key=lambda pair: pair[1].kind in INPUT_ERRORS)
            finding = game.failed(game.crash_finding(crash)).finding
            if (game is self.start or crash.kind not in INPUT_ERRORS) and not is_program:
                return Unjudged(finding)
            return Unjudged(replace(finding, message=f"{_could_not_play(is_program)} {finding.message}", unclear=True))
        if not self.start.last_site and not is_program:
            message = tr("Dein Spiel endet, ohne nach einem Tipp zu fragen.")
            advice = tr("Wo steht dein `input(...)`? Kommt das Spiel dort vorbei?")
            return Unjudged(self.start.failed(Finding("never_asks", message, advice)).finding)
        return not_understood(self.likeliest, is_program)

    @property
    def likeliest(self) -> Played:
        """The game in which we most likely typed our guess in the right place."""
        return max(self.guessed, key=lambda game: (_has_a_secret(game), game.asks_after(1)), default=self.start)


def _has_a_secret(game: Played) -> bool:
    held = game.turns_after(0)[-1].variables
    return any(len(digits) == 4 for path, digits in held.items() if not path.endswith(BY_NAME))


def refusal(game: Played) -> Failed:
    """For a game that does not take its first guess."""
    message = tr("Der Tipp {guess} ist gültig, aber dein Spiel nimmt ihn nicht an.", guess=game.guesses[0])
    advice = tr("Unter welcher Bedingung lehnst du einen Tipp ab? Trifft sie auf gültige Tipps zu oder auf ungültige?")
    return game.failed(Finding("refuses_valid_guess", message, advice), up_to=1)


def _could_not_play(is_program: bool) -> str:
    if is_program:
        return tr("Wir konnten dein Programm nicht automatisch spielen.")
    return tr("Wir konnten dein Spiel nicht automatisch spielen.")


def not_understood(game: Played, is_program: bool) -> Unjudged:
    message = tr(
        "Wir haben nicht herausgefunden, wie es einen Tipp annimmt und mit Rot und Weiss beantwortet. Das heisst "
        "nicht, dass es falsch ist."
    )
    advice = tr(
        "Spiele es selbst: Nimmt es einen Tipp wie 1234 an? Zeigt es danach beide Zahlen, etwa «rot: 2 weiss: "
        "1»? Und steht der Geheimcode als Liste mit vier Ziffern in einer Variablen?"
    )
    finding = Finding("game_not_understood", f"{_could_not_play(is_program)} {message}", advice, unclear=True)
    return Unjudged(game.failed(finding).finding)
