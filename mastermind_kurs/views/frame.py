"""What all views share: the look, message boxes, buttons and the text field.

On our own pages, `access.js` has every new `box` and `spoken` text read out, and looks after keys and focus.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from html import escape
from typing import Any, ParamSpec
from uuid import uuid4

import ipywidgets as w
from IPython.display import display

from ..board.choices import chosen, listed
from ..board.drawing import NEUTRAL, PAINT, markup
from ..language import tr

P = ParamSpec("P")

_TONES = {"good": (46, 160, 67), "bad": (220, 60, 70), "open": (130, 136, 148), "info": (50, 125, 220)}
_CSS = """
.mm { font-size: 15px; max-width: 860px; padding: 2px; }
.mm .widget-html, .mm .widget-html-content { line-height: 1.45 !important; font-size: 15px; }
.mm .widget-html { height: auto; }
.mm .widget-checkbox { margin-left: 10px; height: 32px; }
.mm .widget-checkbox label { display: flex; align-items: center; font-size: 15px; }
.mm.mm .widget-checkbox input { width: 22px; height: 22px; flex: none; }
.mm .widget-box { overflow: visible; }
.mm .jupyter-button { min-height: 44px; height: auto; width: auto; padding: 4px 16px; border-radius: 8px;
  font-size: 15px; line-height: 1.3; white-space: normal; touch-action: manipulation;
  border: 1px solid rgba(130, 136, 148, .55); -webkit-tap-highlight-color: transparent; }
.mm .widget-text, .mm .widget-dropdown { height: 44px; }
.mm .widget-text input, .mm .widget-dropdown select { height: 44px; font-size: 16px; border-radius: 8px; }
.mm .widget-dropdown select { padding-right: 28px; background-size: 6px 6px;
  background-position: right 16px center, right 10px center; background-image:
  linear-gradient(45deg, transparent 50%, currentColor 50%), linear-gradient(135deg, currentColor 50%, transparent 50%);
}
.mm .widget-slider { --jp-widgets-slider-handle-size: 28px; }
.mm.mm:focus-visible, .mm.mm.mm :focus-visible { outline: 3px solid var(--jp-content-font-color1, #327ddc) !important;
  outline-offset: 1px; }
.mm .widget-inline-hbox { overflow: visible; }
.mm .mm-box { scroll-margin: 12px; }
.mm-spoken, .mm.mm .mm-named > .widget-label { position: absolute; width: 1px; height: 1px; overflow: hidden;
  clip-path: inset(50%); }
.mm .widget-label { height: 44px; line-height: 44px; font-size: 15px; }
.mm .jupyter-button.mm-round { width: 46px; height: 46px; flex: none; padding: 0; margin: 3px; border-radius: 50%;
  font-size: 21px; font-weight: bold; border: 1px solid #8a8f98; opacity: 1; }
.mm .jupyter-button.mm-round.mm-hole { background: transparent; color: inherit; border: 2px dashed #8a8f98; }
.mm .jupyter-button.mm-round.mm-picked { border-radius: 10px; border: 4px solid #327ddc; }
.mm .jupyter-button.mm-round.mm-used { background: transparent; color: inherit; text-decoration: line-through; }
.mm .jupyter-button.mm-line { white-space: pre; text-align: left; }
.mm .mm-card { padding: 12px; margin: 4px; border-radius: 14px; background: rgba(130, 136, 148, .13);
  border: 1px solid rgba(130, 136, 148, .4); }
.mm td { padding: 0 6px 0 0; white-space: nowrap; }
.jp-OutputArea-child:has(.mm.jupyter-widgets-disconnected) + * small { display: inline; }
"""
_CSS += f".mm .mm-round {{ background: {NEUTRAL[0]}; color: {NEUTRAL[1]}; }}"
_CSS += "".join(
    f".mm .mm-round.mm-is-{s} {{ background: {back}; color: {text}; }}" for s, (back, text) in PAINT.items()
)


def box(tone: str, title: str, *paragraphs: str, html: str = "") -> str:
    """A message. The title and the paragraphs are text; only `html` is taken as it is."""
    red, green, blue = _TONES[tone]
    lines = "".join(f'<div style="margin-top:4px">{markup(text)}</div>' for text in paragraphs if text)
    return (
        f'<div class="mm-box mm-{tone}" role="status" style="border-left:5px solid rgb({red},{green},{blue});'
        f"background-color:rgba({red},{green},{blue},0.12);padding:9px 14px;margin:4px 0;border-radius:6px;"
        f'max-width:820px;font-size:15px;line-height:1.45"><b>{markup(title)}</b>{lines}{html}</div>'
    )


def say(tone: str, title: str, *paragraphs: str, html: str = "") -> None:
    """A message that stays readable when the notebook is opened again."""
    text = "\n".join(filter(None, (title, *paragraphs)))
    display({"text/html": box(tone, title, *paragraphs, html=html), "text/plain": text}, raw=True)


def spoken(text: str) -> str:
    """For a screen reader alone: what others see in a drawing or a button that has changed."""
    return f'<span class="mm-spoken">{escape(text)}</span>'


def named(field: w.Widget, name: str) -> w.Widget:
    """Give a field a label for screen readers, where others know it by its place."""
    field.description = name
    return field.add_class("mm-named")


class _Frame(w.VBox):
    def __repr__(self) -> str:
        """A reopened notebook may show this text in place of the widgets."""
        return ""


def show(*children: w.Widget) -> None:
    """Display widgets, with a note that they hide as long as they are alive."""
    note = f"mm-note-{uuid4().hex}"
    style = w.HTML(f"<style>{_CSS}.{note} {{ display: none; }}</style>", layout={"display": "none"})
    text = tr("Führe die Zelle nochmals aus, dann geht es hier weiter.")
    display(_Frame([style, *children]).add_class("mm"))
    display({"text/html": f'<small class="{note}">{text}</small>', "text/plain": text}, raw=True)


def set_visible(widget: w.Widget, visible: bool) -> None:
    """On the site a change to None never reaches the browser, so it cannot undo "none"."""
    widget.layout.display = "" if visible else "none"


def friendly(view: Callable[P, None]) -> Callable[P, None]:
    """Show a view's ValueError, which is meant for the pupil, as a message."""

    @wraps(view)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            view(*args, **kwargs)
        except ValueError as error:
            say("bad", tr("Das geht so nicht."), str(error))

    return wrapper


def choose(options: dict[Any, Any], name: object) -> Any:
    if (option := chosen(options, name)) is None:
        raise ValueError(
            tr("«{name}» gibt es hier nicht. Zur Wahl stehen: {options}.", name=name, options=listed(options))
        )
    return option


def button(label: str, action: Callable[[], object], style: str = "") -> w.Button:
    widget = w.Button(description=label, button_style=style)
    widget.on_click(lambda _: action())
    return widget


def dress(widget: w.Button, symbol: str, *marks: str) -> w.Button:
    """Make a button look like a peg; without a symbol, like a hole."""
    widget.description = symbol or " "
    widget._dom_classes = ("mm-round", f"mm-is-{symbol}" if symbol else "mm-hole", *marks)
    return widget


def row(children: Sequence[w.Widget], align: str = "center") -> w.HBox:
    return w.HBox(children, layout={"flex_flow": "row wrap", "align_items": align})


def entry(
    name: str, placeholder: str, entered: Callable[[str], None], left: Callable[[str], None], hidden: bool = False
) -> w.Text:
    """A field that hands over its text and empties itself: to `entered` on Enter, to `left` when it loses focus.

    The browser reports Enter before the text, so Enter only marks the text that follows. `access.js` holds back an
    Enter that no text will follow.
    """
    field = (w.Password if hidden else w.Text)(placeholder=placeholder, continuous_update=False)
    named(field, name).add_class("mm-typed").layout.width = "230px"
    pressed = False

    def on_message(_: object, content: dict[str, str], __: object) -> None:
        nonlocal pressed
        pressed = content.get("event") == "submit"

    def on_text(change: Any) -> None:
        nonlocal pressed
        if change.new:
            action, pressed, field.value = entered if pressed else left, False, ""
            action(change.new)

    field.on_msg(on_message)
    field.observe(on_text, "value")
    return field
