"""Python's errors in plain words."""

import builtins
import re
from collections.abc import Callable, Collection
from difflib import get_close_matches

from .. import TOOLS
from ..language import Name, Phrase, tr, tr_name
from ..running.records import OWN_KINDS, Crash, CrashKind

# What we call Python's types. Every sentence below takes these names as they stand, in the nominative.
_TYPES = {
    "int": Phrase("eine Zahl"), "float": Phrase("eine Kommazahl"), "str": Phrase("ein Text"),
    "list": Phrase("eine Liste"), "tuple": Phrase("ein Tupel"), "bool": Phrase("ein Wahrheitswert"),
    "NoneType": Phrase("`None` (nichts)"), "function": Phrase("eine Funktion"), "set": Phrase("eine Menge"),
    "builtin_function_or_method": Phrase("eine Funktion"), "dict": Phrase("ein Wörterbuch"),
    "module": Phrase("ein Modul"), "type": Phrase("ein Typ"),
}  # fmt: skip
# The names of the exercises' functions. `course/` sets this, and cannot be imported from here.
answers: Callable[[], Collection[str]] = tuple
_SYNTAX = "SyntaxError|IndentationError|TabError"

# The first row that fits wins: id, kind of error, pattern in its text, explanation. The pattern's groups are {word}
# and {second_word}, or {kind} and {second_kind} where they hold the name of a type.
_TABLE = (
    ("endless_loop", CrashKind.ENDLESS, "",
     Phrase("Dein Programm hört nicht auf. Wahrscheinlich steckt es in einer Endlosschleife. Was muss sich in der "
            "Schleife ändern, damit sie endet? Passiert das in jedem Fall?")),
    ("asks_for_input", CrashKind.INPUT, "",
     Phrase("Deine Funktion wartet mit `input()` auf eine Eingabe. Sie soll nichts fragen: Was sie braucht, bekommt "
            "sie in den Klammern hinter ihrem Namen.")),
    ("exits", f"{CrashKind.EXIT}|SystemExit", "",
     Phrase("`exit()` beendet das ganze Programm. Eine Funktion beendest du mit `return`, eine Schleife mit `break`.")),
    ("uses_course_code", CrashKind.BORROWED, "",
     Phrase("Deine Funktion lässt den Kurs (`mastermind_kurs`) für sich rechnen. Das zählt nicht. Schreibe die "
            "Schritte selbst.")),
    ("too_much_memory", "MemoryError", "",
     Phrase("Dein Programm braucht zu viel Speicher. Wächst eine Liste in einer Endlosschleife immer weiter?")),
    ("blocked", CrashKind.BLOCKED, "",
     Phrase("Dein Programm greift auf Dateien, andere Programme oder das Netz zu oder wartet auf etwas. Beim "
            "Bewerten ist das gesperrt.")),
    ("rejects_repeats", CrashKind.REJECTED, "", Phrase("In Aufgabe II dürfen sich auch im Tipp Ziffern wiederholen.")),
    ("too_much_output", CrashKind.FLOOD, "",
     Phrase("Dein Programm gibt riesige Mengen aus oder zurück. Wächst ein Text oder eine Liste bei jedem Durchgang?")),
    ("lost", CrashKind.LOST, "", Phrase("Beim Ausführen deines Programms ist Python abgestürzt.")),
    ("interrupted", "KeyboardInterrupt", "",
     Phrase("Du hast die Zelle gestoppt. Du kannst sie ändern und neu ausführen.")),
    ("stub_left", "NotImplementedError", "",
     Phrase("Die Zeile `raise NotImplementedError()` ist nur ein Platzhalter. Schreibe deine Lösung an ihre Stelle "
            "und lösche sie.")),
    ("missing_colon", _SYNTAX, "expected ':'",
     Phrase("Am Ende einer Zeile mit `if`, `elif`, `else`, `for`, `while` oder `def` muss ein Doppelpunkt stehen. "
            "Nach `else` kommt er sofort, ohne Bedingung.")),
    ("missing_indent", _SYNTAX, "expected an indented block",
     Phrase("Nach einer Zeile mit Doppelpunkt muss mindestens eine eingerückte Zeile kommen. Rücke sie mit der "
            "Tabulatortaste ein.")),
    ("extra_indent", _SYNTAX, "unexpected indent",
     Phrase("Diese Zeile ist zu weit eingerückt. Weiter nach rechts geht es nur nach einer Zeile mit Doppelpunkt.")),
    ("uneven_indent", _SYNTAX, "unindent does not match|inconsistent use of tabs",
     Phrase("Die Einrückung passt zu keiner Zeile darüber. Zeilen im selben Block beginnen genau untereinander, mit "
            "4 Leerzeichen pro Stufe.")),
    ("assign_for_compare", _SYNTAX, "Maybe you meant '=='|cannot assign to",
     Phrase("Ein einzelnes `=` speichert einen Wert in der Variablen links davon. Zum Vergleichen brauchst du `==`.")),
    ("open_bracket", _SYNTAX, "'(.)' was never closed",
     Phrase("Die Klammer `{word}` wird geöffnet, aber nie geschlossen.")),
    ("wrong_bracket", _SYNTAX, "unmatched|does not match opening",
     Phrase("Die Klammern passen nicht zusammen. Zu jeder `(` gehört eine `)`, zu jeder `[` eine `]`.")),
    ("open_quote", _SYNTAX, "unterminated",
     Phrase("Ein Text beginnt mit einem Anführungszeichen, aber das zweite fehlt.")),
    ("odd_character", _SYNTAX, "invalid (non-printable )?character",
     Phrase("In der Zeile steht ein Zeichen, das Python nicht kennt. Das passiert oft beim Kopieren. Schreibe die "
            "Zeile neu.")),
    ("return_outside", _SYNTAX, "'return' outside",
     Phrase("`return` steht ausserhalb der Funktion. Rücke die Zeile so ein, dass sie zum `def` gehört.")),
    ("break_outside", _SYNTAX, "'(break|continue)' (outside|not properly)",
     Phrase("`{word}` steht ausserhalb einer Schleife. Rücke die Zeile so ein, dass sie zum `while` oder `for` "
            "gehört.")),
    ("missing_comma", _SYNTAX, "forgot a comma",
     Phrase("Zwischen zwei Werten fehlt wohl ein Komma oder ein Rechenzeichen.")),
    ("print_brackets", _SYNTAX, "Missing parentheses",
     Phrase("`print` braucht runde Klammern: `print(\"Hallo\")`.")),
    ("bad_number", _SYNTAX, "invalid decimal literal|leading zeros",
     Phrase("Ein Name darf nicht mit einer Ziffer beginnen und eine Zahl nicht mit 0.")),
    ("syntax", _SYNTAX, "",
     Phrase("Python versteht diese Zeile nicht. Prüfe Doppelpunkt, Klammern, Kommas und Einrückung, auch in der "
            "Zeile davor. Ein `else` oder `elif` muss genau unter seinem `if` stehen.")),
    ("not_set_yet", "UnboundLocalError", r"'(\w+)'",
     Phrase("Die Variable `{word}` hat hier noch keinen Wert. Gib ihr vorher einen Startwert, und zwar in der "
            "Funktion.")),
    ("empty_list", "IndexError", "empty", Phrase("Du holst ein Element aus einer leeren Liste.")),
    ("index_out_of_range", "IndexError", "",
     Phrase("Diese Stelle gibt es nicht. Bei 4 Elementen heissen die Stellen 0, 1, 2 und 3. Ist die Liste kürzer, "
            "als du denkst? Oder steht in der Klammer eine Ziffer statt einer Stelle?")),
    ("not_a_number", "ValueError", r"invalid literal for int.*?: (.*)",
     Phrase("`int(...)` kann aus dem Text {word} keine Zahl machen. Das geht nur mit Ziffern. Prüfe den Text, bevor "
            "du ihn umwandelst.")),
    ("not_in_list", "ValueError", "not in list",
     Phrase("Du suchst oder entfernst einen Wert, der nicht (mehr) in der Liste ist. Frage vorher mit `in`, ob er "
            "darin vorkommt.")),
    ("unpack_count", "ValueError", "values to unpack",
     Phrase("Links vom `=` stehen nicht gleich viele Namen, wie rechts Werte ankommen. Wie viele Werte stehen "
            "hinter dem `return`?")),
    ("bad_random_range", "ValueError", "empty range|larger than population",
     Phrase("Aus diesem Bereich lässt sich nicht (so oft) ziehen. Prüfe die Grenzen.")),
    ("unpack_single", "TypeError", r"cannot unpack non-iterable (\w+)",
     Phrase("Links vom `=` stehen mehrere Namen, aber rechts kommt nur {kind} an. Gibt die Funktion mit `return` "
            "beide Werte zurück?")),
    ("none_used", "TypeError|AttributeError", "'NoneType'",
     Phrase("Hier steht `None` (nichts), wo ein Wert sein sollte. Fehlt in einer Funktion das `return`? Auch "
            "`append`, `remove` und `shuffle` geben nichts zurück: Schreibe kein `=` davor.")),
    ("missing_call", "TypeError|AttributeError", "'(builtin_function_or_method|function|method)'",
     Phrase("Eine Funktion wird genannt, aber nicht aufgerufen, hier oder weiter oben. Hinter ihrem Namen fehlen "
            "runde Klammern.")),
    ("not_callable", "TypeError", r"'(\w+)' object is not callable",
     Phrase("Vor der runden Klammer steht {kind} und keine Funktion. Ein Element holst du mit eckigen Klammern. "
            "Oder heisst eine Variable gleich wie eine Funktion?")),
    ("text_plus_number", "TypeError", r"concatenate str|for \+=?: 'int' and 'str'",
     Phrase("Text und Zahl lassen sich nicht mit `+` verbinden. Trenne sie in `print` mit einem Komma oder wandle "
            "mit `int(...)` oder `str(...)` um.")),
    ("list_for_length", "TypeError", "between instances of ('(?:list|tuple)' and 'int'|'int' and '(?:list|tuple)')",
     Phrase("Hier soll eine ganze Liste mit einer Zahl verglichen werden. Meinst du ihre Länge? Die liefert "
            "`len(...)`. Eine einzelne Ziffer holst du mit eckigen Klammern.")),
    ("text_or_number", "TypeError", "between instances of ('str' and 'int'|'int' and 'str')",
     Phrase("Hier soll ein Text mit einer Zahl verglichen werden. Meinst du seine Länge, nimm `len(...)`. Meinst du "
            "seinen Wert, nimm `int(...)`.")),
    ("mixed_compare", "TypeError", r"not supported between instances of '(\w+)' and '(\w+)'",
     Phrase("Hier sollen {kind} und {second_kind} verglichen werden. Das geht nicht. Was steht in den beiden "
            "Variablen?")),
    ("number_in_text", "TypeError", "'in <string>' requires",
     Phrase("In einem Text kannst du nur nach Text suchen. `\"3\"` ist ein Text, `3` ist eine Zahl.")),
    ("list_plus_item", "TypeError", "concatenate list",
     Phrase("Ein einzelnes Element hängst du mit `append` an eine Liste.")),
    ("not_iterable", "TypeError", r"'(\w+)' (?:object )?is not (?:a container or )?iterable",
     Phrase("Hier steht {kind}, wo eine Liste oder ein Text nötig ist. Zum Zählen brauchst du `range(...)`, zum "
            "Anhängen `append(...)`.")),
    ("not_subscriptable", "TypeError", r"'(\w+)' object is not subscriptable|of type '(\w+)' has no len",
     Phrase("Eckige Klammern und `len` gehen nur bei Listen und Texten. Hier steht aber {kind}.")),
    ("bad_index", "TypeError", "indices must be integers",
     Phrase("In den eckigen Klammern muss eine ganze Zahl stehen: die Nummer der Stelle.")),
    ("needs_whole_number", "TypeError", r"'(\w+)' object cannot be interpreted as an integer",
     Phrase("Hier ist eine ganze Zahl nötig, aber es kommt {kind}. Die Länge einer Liste oder eines Textes liefert "
            "`len(...)`.")),
    ("unchangeable", "TypeError", r"'(\w+)' object does not support item",
     Phrase("Das ist {kind}. Darin kannst du keine einzelne Stelle ändern. Das geht nur in einer Liste.")),
    ("argument_count", "TypeError", r"(\w+)\(\) (?:takes|missing)",
     Phrase("`{word}` wird mit zu vielen oder zu wenigen Werten aufgerufen. Vergleiche die Klammern beim Aufruf mit "
            "denen in der `def`-Zeile oder in der Aufgabe.")),
    ("needs_text", "TypeError", r"expected string.*got '(\w+)'",
     Phrase("Hier ist ein Text nötig, aber es kommt {kind}. Gib `ist_gueltig` den Text aus `input`, bevor du ihn "
            "umwandelst.")),
    ("list_as_key", "TypeError", "unhashable",
     Phrase("Eine Liste kann kein Schlüssel sein. Nimm ein Tupel: `(rot, weiss)`.")),
    ("mixed_types", "TypeError", r"operand type.*: '(\w+)' and '(\w+)'",
     Phrase("Mit diesen Werten kann Python nicht rechnen: Links steht {kind}, rechts {second_kind}.")),
    ("tuple_for_list", "AttributeError", r"'tuple' object has no attribute '(append|remove|pop|copy|insert|sort)'",
     Phrase("Vor dem Punkt steht ein Tupel, und `{word}` gibt es nur bei Listen. Ein Tupel entsteht bei `return a, "
            "b, c, d`, eine Liste bei `return [a, b, c, d]`. Was gibt dein `erzeuge_code` oder dein `in_liste` "
            "zurück?")),
    ("no_such_method", "AttributeError", r"'(\w+)'.* has no attribute '(\w+)'",
     Phrase("Vor dem Punkt steht {kind}. Dort gibt es `{second_word}` nicht.")),
    ("missing_key", "KeyError", "(.*)",
     Phrase("Den Schlüssel {word} gibt es im Wörterbuch noch nicht. Frage vorher mit `in`.")),
    ("divide_by_zero", "ZeroDivisionError", "", Phrase("Hier wird durch 0 geteilt.")),
    ("recursion", "RecursionError", "",
     Phrase("Die Funktion ruft sich immer wieder selbst auf. Ist ein Testaufruf eingerückt, sodass er zur Funktion "
            "gehört?")),
    ("uses_course_code", "ModuleNotFoundError", "'(mastermind_kurs|autograder)",
     Phrase("Deine Funktion braucht etwas aus dem Kurs (`{word}`). Das zählt nicht. Schreibe die Schritte selbst.")),
    ("no_such_module", "ModuleNotFoundError|ImportError", r"'([\w.]+)'",
     Phrase("`{word}` lässt sich nicht importieren. Stimmt die Schreibweise? Was du für die Übung brauchst, steht "
            "in der Lektion.")),
)  # fmt: skip


def explain(crash: Crash) -> tuple[str, str]:
    """An id for the kind of mistake, and what to tell the pupil."""
    if unknown := unknown_name(crash):
        diagnosis, advice = _explain_unknown(unknown, crash)
        return diagnosis, tr("Python kennt den Namen `{name}` nicht.", name=unknown) + " " + advice
    if name := _shadowed(crash):
        return "shadowed_name", (
            tr(
                "`{name}` gehört zu Python, aber du hast eine Variable so genannt. Gib ihr einen anderen Namen. "
                "Wähle dann im Menü «Kernel» den Neustart und führe die Zellen nochmals aus.",
                name=name,
            )
        )
    if crash.kind in Name("FehltNoch").in_every_language():
        return "not_written_yet", crash.text.partition("\n")[0]
    if is_syntax_error(crash):
        if re.match(r"repeat\b[^=]*:", crash.line):
            return (
                "tigerjython",
                tr("`repeat` gibt es nur in TigerJython. Schreibe `for i in range(4):` oder `while True:`."),
            )
        if re.match(r"else\s+if\b", crash.line):
            return "else_if", tr("«else if» schreibt man in Python als ein Wort: `elif`.")
        if re.match(r"(if|elif|while)\b[^(]*[^=!<>:]=[^=<>]", crash.line):
            crash = crash._replace(text="Maybe you meant '=='")
    for name, kinds, pattern, text in _TABLE:
        if re.fullmatch(kinds, crash.kind) and (match := re.search(pattern, crash.text)):
            groups = [group for group in match.groups() if group is not None]
            other = _TYPES["module"] if crash.text.startswith("module") else Phrase("ein Wert anderer Art")
            fields: dict[str, object] = dict(zip(("word", "second_word"), groups, strict=False))
            fields |= zip(("kind", "second_kind"), (_TYPES.get(group, other) for group in groups), strict=False)
            if name == "no_such_method" and (meant := _meant(groups[-1], crash)):
                return name, text.format(**fields) + " " + tr("Meinst du `{name}`?", name=meant)
            return name, text.format(**fields)
    return "python_error", tr(
        "Python meldet «{kind}: {text}». Welche Werte haben die Variablen in der Zeile?",
        kind=crash.kind,
        text=crash.text,
    )


def explain_without_values(crash: Crash) -> str:
    """What to tell the pupil if the call's arguments are secret."""
    name = unknown_name(crash)
    is_about_their_own_words = name is not None and name in re.findall(r"\w+", crash.line)
    if crash.kind in OWN_KINDS or is_about_their_own_words:
        return explain(crash)[1]
    return tr(
        "Die Werte in diesem Test bleiben geheim. Bei welchen Werten kann deine Lösung so scheitern? Probiere es aus."
    )


def is_syntax_error(crash: Crash) -> bool:
    return bool(re.fullmatch(_SYNTAX, crash.kind))


def unknown_name(crash: Crash | None) -> str | None:
    """The name that Python did not know, if that was the error."""
    found = crash and crash.kind == "NameError" and re.search(r"'(\w+)'", crash.text)
    return found[1] if found else None


def without_old(name: str) -> str:
    """`bewerte_alt` is what the lessons call the `bewerte` of an earlier lesson."""
    return name.removesuffix(tr_name("_alt"))


def located(crash: Crash) -> str:
    """The pupil's own line, as a sentence."""
    if crash.line and crash.lesson:
        return tr(
            "Zeile {number} in `{function}` aus Lektion {lesson}: `{line}`",
            number=crash.number,
            function=crash.within,
            lesson=crash.lesson,
            line=crash.line,
        )
    return tr("Zeile {number}: `{line}`", number=crash.number, line=crash.line) if crash.line else ""


def _meant(name: str, crash: Crash) -> str:
    known = {other.lower(): other for other in crash.names if other != name}
    close = get_close_matches(name.lower(), known, n=1, cutoff=0.75)
    return known[close[0]] if close else ""


def _explain_unknown(name: str, crash: Crash) -> tuple[str, str]:
    if name in ("random", "time"):
        return "missing_import", tr("Schreibe `import {name}` zuoberst in die Zelle.", name=name)
    if name in ("randint", "choice", "shuffle", "sample"):
        return "missing_import", tr("Schreibe `random.{name}` und zuoberst in die Zelle `import random`.", name=name)
    if name in ("inputString", "inputInt", "inputFloat", "msgDlg"):
        return "tigerjython", tr("Ihn gibt es nur in TigerJython. Hier fragst du mit `input` und zeigst mit `print`.")
    if name in map(tr_name, TOOLS):
        return "cell_not_run", tr("Führe zuerst die oberste Zelle dieser Lektion aus.")
    if without_old(name) in answers():
        return "cell_not_run", (
            tr(
                "Nach einem Neustart hat Python alles vergessen. Stammt die Funktion aus einer früheren Lektion, "
                "führe die oberste Zelle aus. Schreibst du sie in dieser Lektion, führe die Zelle mit deiner Antwort "
                "aus. Dort muss `def {name}` stehen.",
                name=without_old(name),
            )
        )
    if meant := _meant(name, crash):
        return "misspelt_name", tr(
            "Meinst du `{name}`? Falls nicht: Bekommt er vorher mit `=` einen Wert? Und hast du die Zelle schon "
            "ausgeführt, in der er entsteht?",
            name=meant,
        )
    return "cell_not_run", (
        tr(
            "Bekommt er vorher mit `=` einen Wert? Und hast du die Zelle schon ausgeführt, in der er entsteht? Soll "
            "es ein Text sein, fehlen die Anführungszeichen."
        )
    )


def _shadowed(crash: Crash) -> str | None:
    """The name of Python's own that a variable hides in this line."""
    if crash.kind == "AttributeError" and re.search(
        r"^'(int|float|list|str)' .*'(rand|choice|sample|shuf)", crash.text
    ):
        return "random"
    hidden = [name for name in crash.names if name in vars(builtins) and re.search(rf"\b{name}\(", crash.line)]
    return hidden[0] if "not callable" in crash.text and hidden else None
