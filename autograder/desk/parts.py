"""The desk's look, and small parts that its pages share."""

from collections.abc import Callable
from html import escape

import ipywidgets as w

from mastermind_kurs.language import language, languages, speaking, tr, tr_as, tr_count
from mastermind_kurs.views.frame import named, row

from ..model.class_results import Mark
from ..model.course import Lesson
from ..model.numbers import number
from ..model.scales import SCALES

CSS = """<style>
.mm:has(.mm-desk) { max-width: 1180px; }
.mm-desk .widget-tab-contents { overflow: visible; }
.mm-desk .lm-TabBar-tab { flex: 0 0 auto !important; padding: 0 16px !important; font-size: 15px; }
.mm-desk .lm-TabBar-tabLabel { color: var(--jp-ui-font-color1); }
.mm.mm .mm-status { position: fixed; right: 28px; bottom: 16px; z-index: 50; max-width: 520px; max-height: 45%;
  overflow: auto; padding: 6px 8px; border-radius: 10px; background: var(--jp-layout-color0);
  box-shadow: 0 2px 14px rgba(0,0,0,.35); }
.mm-desk h3 { font-size: 18px; margin: 12px 0 4px; } .mm-desk p { margin: 6px 0; }
.mm-desk a { color: var(--jp-content-link-color); text-decoration: underline; }
.mm-desk .quiet { color: color-mix(in srgb, currentColor 78%, transparent); font-size: 13px; font-weight: normal; }
.mm-desk header { display: flex; justify-content: space-between; gap: 16px; align-items: baseline; }
.mm-desk pre { padding: 8px 12px; border-radius: 6px; background: rgba(130,136,148,.1); white-space: pre-wrap;
  font-size: 13px; line-height: 1.4; max-height: 420px; overflow: auto; }
.mm-desk td { white-space: normal; vertical-align: top; padding-right: 12px; }
.mm-desk .pill { padding: 2px 10px; border-radius: 12px; white-space: nowrap; }
.mm-desk .comment { border-left: 4px solid #327ddc; padding: 2px 12px; white-space: pre-wrap; }
.mm-desk .passed { background: rgba(46,160,67,.2); } .mm-desk .failed { background: rgba(220,60,70,.18); }
.mm-desk .review { background: rgba(255,200,0,.35); }
.mm-table .failed::after { content: " ✗"; }
.mm-desk .jupyter-button.mod-warning { background: #ffd23f; color: #222; }
.mm-desk textarea { font-size: 15px; border-radius: 8px; }
.mm.mm .mm-table .jupyter-button { min-height: 32px; margin: 0; padding: 2px; border: 0; border-radius: 4px;
  box-shadow: none; }
.mm.mm .mm-table .mm-person { text-align: left; background: none; text-decoration: underline; }
.mm.mm .mm-table { overflow-x: auto; }
.mm.mm .mm-table .widget-html-content { text-align: center; font-size: 12px; line-height: 1.2 !important; }
.mm.mm .mm-table .upright { writing-mode: vertical-rl; rotate: 180deg; height: 125px; margin: 0 auto 3px;
  text-align: left; }
.mm.mm .mm-table .mm-total .widget-html-content { text-align: left; font-size: 15px; align-self: center; }
.mm.mm .mm-table .mm-total { position: sticky; right: 0; align-self: stretch; align-items: center; margin: 0;
  padding-left: 8px; background: var(--jp-layout-color1); } .mm-total .grade { display: block; white-space: nowrap; }
.mm.mm .mm-head { min-height: 52px; } .mm.mm .mm-drafts { flex: 1 1 0; min-width: 380px; }
.mm.mm .mm-drafts .widget-html { flex: 1 1 0; min-width: 0; padding: 4px 10px; border-radius: 6px;
  background: rgba(255,200,0,.3); }
.mm.mm .mm-drafts .widget-html-content { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.mm-desk .mm-unsaved :is(input, textarea, select) { background-color: rgba(255,200,0,.3);
  border: 2px dashed currentColor; }
</style>"""
_OWN_SCALE = "eigene"
Keep = Callable[[w.Widget, str], object]  # makes a field a draft under this title


def heading(text: str, quiet: str = "") -> w.HTML:
    return w.HTML(f'<h3>{escape(text)} <span class="quiet">{escape(quiet)}</span></h3>')


def hint(text: str) -> w.HTML:
    return w.HTML(f'<span class="quiet">{escape(text)}</span>')


def labelled(text: str, *widgets: w.Widget) -> w.HBox:
    return row([w.HTML(escape(text), layout={"width": "230px"}), *widgets])


def out_of(points: float) -> str:
    return tr_count("von {points} Punkten", "von {points} Punkten", points, points=number(points))


def points_field(mark: Mark) -> w.Text:
    """Text, because a number field would refuse "5,5" in some browsers."""
    return w.Text(number(mark.points) if mark.overridden else "", placeholder=tr("Punkte"), layout={"width": "90px"})


def language_choice() -> w.Dropdown:
    """Each language under its own name. The desk's is chosen."""
    options = {}
    for one in languages():
        with speaking(one):
            options[tr_as("language", "Deutsch")] = one
    return named(w.Dropdown(options=options, value=language(), layout={"width": "330px"}), tr("Sprache"))


def discard(container: w.Box) -> None:
    """Empty it. A widget that is not closed stays in the kernel and in the browser."""
    old, container.children = container.children, ()
    for child in old:
        if isinstance(child, w.Box):
            discard(child)
        child.close()


class ScaleChoice(w.VBox):
    def __init__(self, scale: str, keep: Keep) -> None:
        options = {scale.title: name for name, scale in SCALES.items()} | {tr("Eigene Prozentgrenzen"): _OWN_SCALE}
        self.list = w.Dropdown(
            options=options, value=scale if scale in SCALES else _OWN_SCALE, layout={"width": "600px"}
        )
        self.thresholds = w.Text("90; 80; 65; 50" if scale in SCALES else scale)
        keep(self.list, tr("Notenskala"))
        keep(self.thresholds, tr("Prozentgrenzen"))
        self.own = labelled(tr("Note 1, 2, 3, … ab Prozent"), self.thresholds)
        self.list.observe(self._show_thresholds, "value")
        self._show_thresholds()
        super().__init__([labelled(tr("Notenskala"), self.list), self.own])

    def _show_thresholds(self, _: object = None) -> None:
        self.own.layout.display = None if self.list.value == _OWN_SCALE else "none"

    @property
    def scale(self) -> str:
        return str(self.thresholds.value if self.list.value == _OWN_SCALE else self.list.value)


class LessonChoice(w.HBox):
    def __init__(self, lessons: list[Lesson], ticked: set[str], keep: Keep) -> None:
        self.boxes = {
            lesson.id: w.Checkbox(lesson.id in ticked, description=lesson.title, indent=False, layout={"width": "auto"})
            for lesson in lessons
            if lesson.tasks
        }
        for id, checkbox in self.boxes.items():
            keep(checkbox, tr("Lektion {lesson}", lesson=id))
        grid = w.GridBox(list(self.boxes.values()), layout={"grid_template_columns": "repeat(2, 260px)"})
        super().__init__([w.HTML(tr("Aufgegebene Lektionen"), layout={"width": "222px"}), grid])

    @property
    def lessons(self) -> list[str]:
        return [id for id, checkbox in self.boxes.items() if checkbox.value]
