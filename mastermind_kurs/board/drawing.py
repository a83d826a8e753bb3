"""Pegs, pins and messages as HTML, for widgets and reports. Styles are inline, so saved outputs keep them."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from ..language import tr, tr_as
from ..rules import COLOURS, pairing

RED, GREY = "#d7263d", "#8a8f98"
# Background and text, with a contrast of at least 4.5 to 1.
_PAINTS = (
    ("#1f63c6", "#fff"), ("#ffd23f", "#222"), ("#1b7f4b", "#fff"), ("#ff9b42", "#222"), ("#8a3fc0", "#fff"),
    ("#7fdbea", "#222"), ("#f7a8cf", "#222"), ("#7a5230", "#fff"), ("#b5e061", "#222"),
)  # fmt: skip
PAINT = {symbol: _PAINTS[n % len(_PAINTS)] for n, symbol in enumerate(COLOURS[:9])}
NEUTRAL = ("#e9dfc9", "#222")


def paint(symbol: str) -> tuple[str, str]:
    return PAINT.get(symbol, NEUTRAL)


def peg(symbol: object, size: int = 30, hole: bool = False) -> str:
    background, colour = ("transparent", "inherit") if hole else paint(str(symbol))
    return (
        f'<span class="mm-peg" style="display:inline-block;width:{size}px;height:{size}px;line-height:{size}px;'
        f"margin:1px 2px;border-radius:{size}px;text-align:center;font-weight:bold;font-size:{size * 0.55:.0f}px;"
        f"vertical-align:middle;background-color:{background};color:{colour};"
        f'border:1px {"dashed" if hole else "solid"} {GREY}">{escape(str(symbol)) or "&nbsp;"}</span>'
    )


def described(html: str, text: str) -> str:
    """A drawing, and what a screen reader says in its place."""
    return f'<span role="img" aria-label="{escape(text)}">{html}</span>'


def spelt(code: Iterable[object]) -> str:
    """One symbol after the other. A screen reader would take 1234 for a number."""
    words = {"": tr_as("a place on the board", "leer"), "?": tr("verdeckt")}
    return " ".join(words.get(str(symbol), str(symbol)) for symbol in code)


def pegs(code: Sequence[object], size: int = 30, holes: bool = False) -> str:
    drawn = "".join(peg(symbol, size, hole=symbol == "" or holes and symbol == "0") for symbol in code)
    return described(drawn, spelt(code))


def pins(red: int, white: int, black: bool = False) -> str:
    """Reds first, so the order gives no place away, and the numbers in words beside them."""
    colours = ["#111" if black else RED] * min(red, 12) + ["#fff"] * min(white, 12)
    dots = "".join(
        f'<span style="display:inline-block;width:11px;height:11px;margin:1px;border-radius:11px;'
        f'vertical-align:middle;background-color:{colour};border:1px solid {GREY}"></span>'
        for colour in colours
    )
    if black:
        words = tr("{black} schwarz, {white} weiss", black=red, white=white)
    else:
        words = tr("{red} rot, {white} weiss", red=red, white=white)
    return f'<span class="mm-pins" style="white-space:nowrap">{dots} {words}</span>'


def pairs_picture(secret: Sequence[object], guess: Sequence[object], pairs: dict[int, int] | None = None) -> str:
    """The secret above the guess, with a line for each pin: solid for red, dashed for white."""
    pairs = pairing(secret, guess) if pairs is None else pairs
    parts, words = [], [tr("Code: {secret}.", secret=spelt(secret)), tr("Tipp: {guess}.", guess=spelt(guess))]
    for in_guess, in_secret in pairs.items():
        if in_guess == in_secret:
            words.append(tr("Stelle {place} gibt rot.", place=in_guess + 1))
        else:
            words.append(
                tr(
                    "Stelle {in_guess} im Tipp gibt weiss mit Stelle {in_secret} im Code.",
                    in_guess=in_guess + 1,
                    in_secret=in_secret + 1,
                )
            )
        look = f'stroke="{RED}"' if in_guess == in_secret else f'stroke="{GREY}" stroke-dasharray="5 4"'
        parts.append(
            f'<line x1="{68 + 42 * in_secret}" y1="34" x2="{68 + 42 * in_guess}" y2="68" stroke-width="4" {look}/>'
        )
    for label, code, y in ((tr("Code"), secret, 18), (tr("Tipp"), guess, 84)):
        parts.append(f'<text x="0" y="{y + 5}" font-size="14" fill="currentColor">{label} </text>')
        for place, symbol in enumerate(map(str, code)):
            (background, colour), x = paint(symbol), 68 + 42 * place
            parts.append(
                f'<circle cx="{x}" cy="{y}" r="16" fill="{background}" stroke="{GREY}"/><text x="{x}" y="{y + 6}" '
                f'font-size="17" font-weight="bold" text-anchor="middle" fill="{colour}">{escape(symbol)}</text>'
            )
    width = 48 + 42 * len(secret)
    look = 'font-family="sans-serif" style="vertical-align:middle"'
    return described(f'<svg width="{width}" height="103" {look}>{"".join(parts)}</svg>', " ".join(words))


def comparison(
    secret: Sequence[int], guess: Sequence[int], due: Sequence[int], got: Sequence[int] | None, who: str = ""
) -> str:
    """A counterexample: the pairs, the right pins and those of the pupil's function, or of `who`'s."""
    right, label = tr("Richtig:"), tr("Bei {who}:", who=escape(who)) if who else tr("Bei dir:")
    legend = tr("Durchgezogene Linie: rot. Gestrichelte Linie: weiss.")
    answer = pins(got[0], got[1]) if got else tr("keine zwei Zahlen")
    return (
        f'<div style="margin:8px 0">{pairs_picture(secret, guess)} '
        '<span style="display:inline-block;vertical-align:middle;margin-left:16px;line-height:1.7">'
        f"<b>{right}</b> {pins(due[0], due[1])}<br><b>{label}</b> {answer}<br>"
        f"<small>{legend}</small></span></div>"
    )


def markup(text: str) -> str:
    """Escape a message, and set what stands in backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))


def slip(title: str, changes: Iterable[tuple[int, str, str]]) -> str:
    """Each changed line, by its number, before and after."""
    rows = []
    for number, before, after in changes:
        for label, text, colour in (
            (tr("Zeile {number}", number=number), before, "215,38,61"),
            (tr_as("a line as it should be", "richtig"), after, "27,127,75"),
        ):
            absent = tr("(diese Zeile fehlt)") if text is before else tr("(Zeile löschen)")
            rows.append(
                f'<div style="background-color:rgba({colour},0.13);padding:1px 8px"><span style="display:inline-block;'
                f'width:6em">{label}</span>{escape(text) if text.strip() else absent}</div>'
            )
    look = "white-space:pre-wrap;margin:4px 0;padding:0;font-size:13px;line-height:1.6"
    return (
        f'<div class="mm-slip" style="margin-top:6px">{markup(title)}.<pre style="{look}">{"".join(rows)}</pre></div>'
    )


def transcript(turns: Sequence[Sequence[str]]) -> str:
    lines = "".join(f"{escape(output)}<b><u>{escape(typed) or '↵'}</u></b>\n" for output, typed in turns[:-1])
    lines += escape(turns[-1][0])
    lines = re.sub(r"\x1b\[[0-9;]*[a-zA-Z]", "", lines)
    style = f"white-space:pre-wrap;margin:6px 0;padding:6px 10px;border:1px solid {GREY};border-radius:6px"
    legend = tr("So lief das Spiel. Unterstrichen ist, was der Test eingegeben hat.")
    return f'<div>{legend}</div><pre style="{style}">{lines.strip()}</pre>'
