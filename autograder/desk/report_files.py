"""Links to a round's reports, and the way back into Moodle."""

from html import escape
from urllib.parse import quote

import ipywidgets as w

from mastermind_kurs.language import tr

from .. import reports
from ..reports import moodle
from .parts import heading, hint
from .session import Session


def link(path: str, title: str, anchor: str = "") -> str:
    """To a file in the class's folder. Pages open, and anything else is downloaded."""
    how = 'target="_blank"' if path.endswith(".html") else "download"
    address = f"{quote(path)}#{anchor}" if anchor else quote(path)
    return f'<a href="/files/{address}" {how}>{escape(title)}</a>'


def reports_page(session: Session) -> list[w.Widget]:
    place = f"{reports.ROUNDS}/{session.history.rounds[session.round].folder}"
    paths = {name: name if name == reports.OVERVIEW else f"{place}/{name}" for name in reports.FILES}
    links = {
        name: link(path, str(reports.FILES[name])) for name, path in paths.items() if (session.folder / path).exists()
    }
    for_moodle = [html for name, html in links.items() if name.startswith("moodle") and name != moodle.STEPS_FILE]
    others = [html for name, html in links.items() if not name.startswith("moodle")]
    page = [
        _list(others),
        hint(tr("Sie sind immer nachgeführt und liegen in «{folder}».", folder=session.folder / place)),
    ]
    if for_moodle and (results := session.results):
        steps = "".join(f"<li>{escape(step)}</li>" for step in moodle.steps(results))
        page += [heading(tr("Zurück nach Moodle")), _list(for_moodle), w.HTML(f"<ol>{steps}</ol>")]
        if notes := [f"<b>{escape(names)}:</b> {escape(note)}" for names, note in moodle.lacking(results)]:
            page += [heading(str(moodle.LACKING)), _list(notes)]
    formgrader = '<a href="/formgrader/manage_students" target="_blank">Formgrader</a>'
    also = tr("Wer nbgrader kennt, kann Punkte auch im {formgrader} setzen.", formgrader=formgrader)
    return [*page, w.HTML(f'<p class="quiet">{also}</p>')]


def _list(items: list[str]) -> w.HTML:
    return w.HTML(f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>")
