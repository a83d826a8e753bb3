"""Aufgabe I and II."""

from functools import partial

from ..checks.dialogue import check_game
from ..checks.generator import check_generator
from ..checks.scorer import check_scorer
from ..checks.typed_text import check_conversion, check_validation
from .exercise import Exercise

_HELPERS = ("erzeuge_code", "in_liste", "ist_gueltig", "bewerte")
_GAME_PUZZLE = (
    "Code ziehen und Zähler auf 0 setzen",
    "Wiederhole immer wieder:",
    "    nach einem Tipp fragen",
    "    Wenn er ungültig ist: melden und nochmals fragen",
    "    Zähler erhöhen, Tipp bewerten, Stifte zeigen",
    "    Wenn es 4 rote sind: «Gewonnen» und aufhören",
    "    Wenn es der 12. Versuch war: «Verloren» und aufhören",
)

EXERCISES = (
    Exercise(
        "code_1", "aufgabe1/02_geheimcode", "erzeuge_code", "Geheimcode ohne Wiederholungen",
        partial(check_generator, repeats=False),
        (
            "Du würfelst 3, 5, 3. Was machst du mit der zweiten 3? Und weisst du vorher, wie oft du würfeln musst?",
            "Würfle so lange, bis die Liste vier Ziffern hat. Dafür passt `while` besser als `for`. "
            "Eine Ziffer kommt nur hinein, wenn sie noch nicht drin ist.",
            "Beginne mit einer leeren Liste. Solange sie kürzer als 4 ist: Würfle und speichere den Wurf in einer "
            "Variablen. Ist er noch nicht in der Liste, hänge ihn an. Gib die Liste nach der Schleife zurück.",
        ),
        (
            "leere Liste anlegen",
            "Solange die Liste kürzer als 4 ist:",
            "    eine Ziffer würfeln",
            "    Wenn sie noch nicht in der Liste ist:",
            "        die Ziffer anhängen",
            "die Liste zurückgeben",
        ),
        repeats=False,
    ),
    Exercise(
        "liste", "aufgabe1/03_eingabe", "in_liste", "Vom Text zur Liste", check_conversion,
        (
            "Wie kommst du an jedes einzelne Zeichen eines Textes?",
            "Eine `for`-Schleife liefert die Zeichen einzeln. Jedes ist noch ein Text, bis `int(...)` es umwandelt.",
            "Beginne mit einer leeren Liste. Geh den Text Zeichen für Zeichen durch. Wandle jedes Zeichen in eine Zahl "
            "um und hänge sie an. Gib die Liste nach der Schleife zurück.",
        ),
    ),
    Exercise(
        "gueltig_1", "aufgabe1/03_eingabe", "ist_gueltig", "Tipp prüfen", partial(check_validation, repeats=False),
        (
            "Auf welche drei Arten kann ein Tipp falsch sein? Denk an 123, 12a4 und 1123.",
            "Suche nach Fehlern. Beim ersten Fehler gibst du sofort `False` zurück. `True` gibt es erst ganz am "
            "Schluss, wenn du keinen gefunden hast.",
            "Prüfe zuerst die Länge. Geh dann die Zeichen durch und stelle zwei Fragen: Fehlt das Zeichen unter den "
            "erlaubten Ziffern? Kommt es im Text mehr als einmal vor? Bei jedem Ja ist der Tipp ungültig.",
        ),
        (
            "Wenn die Länge nicht 4 ist: «ungültig» zurückgeben",
            "Danach für jedes Zeichen im Text:",
            "    Wenn es nicht erlaubt ist oder mehrmals vorkommt:",
            "        «ungültig» zurückgeben",
            "«gültig» zurückgeben",
        ),
        given=("in_liste",), repeats=False,
    ),
    Exercise(
        "bewerte_1", "aufgabe1/04_rot_weiss", "bewerte", "Rot und Weiss ohne Wiederholungen",
        partial(check_scorer, repeats=False),
        (
            "Schau nur eine Stelle im Tipp an. Welche drei Dinge können mit ihrer Ziffer sein?",
            "Geh die Stellen 0 bis 3 durch. Rote zählen: Steht in beiden Listen dasselbe? Weisse zählen: Nur wenn "
            "nicht, fragst du, ob die Ziffer sonst im Code vorkommt.",
            "Setze zwei Zähler auf 0. Für jede Stelle: Sind Tipp und Code dort gleich, steigt Rot. Sonst steigt "
            "Weiss, falls die Ziffer des Tipps im Code vorkommt. Gib nach der Schleife beide Zähler zurück.",
        ),
        (
            "beide Zähler auf 0 setzen",
            "Für jede Stelle:",
            "    Wenn Tipp und Code dort gleich sind:",
            "        Rot erhöhen",
            "    Sonst, wenn die Ziffer im Code vorkommt:",
            "        Weiss erhöhen",
            "beide Zähler zurückgeben",
        ),
        repeats=False,
    ),
    Exercise(
        "spiel_1", "aufgabe1/05_spiel", "spiele", "Das Spiel ohne Wiederholungen", partial(check_game, repeats=False),
        (
            "Was passiert in einem Spiel nur einmal, und was in jeder Runde?",
            "Vor der Schleife entstehen Code und Zähler. In der Schleife steht eine Runde. Sie hat zwei Ausgänge, "
            "jeder mit seinem eigenen `break`.",
            "Vorbereiten: Code ziehen, Zähler auf 0. Runde spielen: Tipp lesen. Ist er ungültig, sag es und frage "
            "neu. Sonst: Zähler erhöhen, umwandeln, bewerten, Stifte zeigen. Ende prüfen: zuerst auf 4 rot, dann auf "
            "12 Versuche.",
        ),
        _GAME_PUZZLE, given=_HELPERS, repeats=False,
    ),
    Exercise(
        "code_2", "aufgabe2/06_mehrfach", "erzeuge_code", "Geheimcode mit Wiederholungen",
        partial(check_generator, repeats=True),
        (
            "Welche Zeile deiner alten Funktion verhindert Wiederholungen?",
            "Jetzt zählt jeder Wurf. Die Funktion wird also kürzer.",
            "Beginne mit einer leeren Liste. Würfle viermal und hänge jeden Wurf an. Gib die Liste zurück.",
        ),
    ),
    Exercise(
        "gueltig_2", "aufgabe2/06_mehrfach", "ist_gueltig", "Tipp prüfen, mit Wiederholungen",
        partial(check_validation, repeats=True),
        (
            "Welche der drei alten Regeln gilt nicht mehr?",
            "3333 ist jetzt erlaubt. 333, 3337 und 33a3 sind es weiterhin nicht.",
            "Kopiere deine alte Funktion. Entferne die Prüfung auf doppelte Ziffern. Die beiden anderen bleiben.",
        ),
        given=("in_liste",),
    ),
    Exercise(
        "bewerte_2", "aufgabe2/06_mehrfach", "bewerte", "Rot und Weiss mit Wiederholungen",
        partial(check_scorer, repeats=True),
        (
            "Auf Papier hast du Ziffern durchgestrichen. Welche zuerst? Und was blieb danach in beiden Zeilen übrig?",
            "Du brauchst zwei Schleifen nacheinander. Die erste ist für «Rote zählen» und «Rest sammeln». Die zweite "
            "ist für «Weisse abstreichen» und arbeitet nur noch mit dem Rest.",
            "Rote zählen: Vergleiche jede Stelle. Rest sammeln: Ist sie nicht rot, kommt die Ziffer des Codes in eine "
            "neue Liste und die des Tipps in eine zweite. Weisse abstreichen: Geh den Rest des Tipps durch. Steht die "
            "Ziffer im Rest des Codes, steigt Weiss, und du entfernst sie dort.",
        ),
        (
            "Zähler auf 0 setzen, zwei leere Rest-Listen anlegen",
            "Für jede Stelle:",
            "    Wenn Tipp und Code dort gleich sind: Rot erhöhen",
            "    Sonst: beide Ziffern in ihre Rest-Liste legen",
            "Für jede Ziffer im Rest des Tipps:",
            "    Wenn sie im Rest des Codes ist:",
            "        Weiss erhöhen und sie dort entfernen",
            "beide Zähler zurückgeben",
        ),
    ),
    Exercise(
        "spiel_2", "aufgabe2/07_spiel", "spiele", "Das richtige Mastermind", partial(check_game, repeats=True),
        (
            "Wo stehen die Regeln über Wiederholungen: in `spiele` oder in den Funktionen, die es aufruft?",
            "Der Ablauf bleibt wie in Lektion 05. Die neuen Regeln stecken in deinen Funktionen aus Lektion 06.",
            "Kopiere dein Spiel aus Lektion 05. Passe die Texte an, die noch von verschiedenen Ziffern sprechen. "
            "Prüft oder zählt dein Spiel etwas selbst, rufe dafür deine neuen Funktionen auf.",
        ),
        _GAME_PUZZLE, given=_HELPERS,
    ),
)  # fmt: skip
