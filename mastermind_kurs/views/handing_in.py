"""`abgeben` and `wiederherstellen`: the hand-in zip, out and back."""

from base64 import b64decode, b64encode
from html import escape
from typing import Any

import ipywidgets as w
from IPython import get_ipython

from ..language import Phrase, tr
from ..saved import counts, hand_in
from ..saved.copies import course_folder
from .downloads import link
from .frame import box, button, row, say, show
from .saved_work import progress
from .signatures import with_help

_TOGETHER = Phrase("Hast du mit jemandem zusammengearbeitet? Schreibe alle Vor- und Nachnamen, verbunden mit «und».")


def _pupil() -> tuple[str, bool]:
    """Whose work our page has open, and whether that is the site; see `lab/running.js`. Other editors do not say."""
    kernel = getattr(get_ipython(), "kernel", None)
    sent = (kernel.get_parent() or {}).get("metadata", {}).get("mastermind_pupil", {}) if kernel else {}
    return sent.get("name", ""), sent.get("is_site", False)


@with_help(Phrase("Packt alle deine Lektionen in eine ZIP-Datei."))
def abgeben() -> None:
    name = w.Text(_pupil()[0], placeholder=tr("Vorname Nachname"), layout={"width": "480px", "max_width": "100%"})
    result, packed_for = w.HTML(), [""]

    def pack() -> None:
        try:
            file, data = hand_in.pack(course_folder(), name.value)
        except ValueError as error:
            result.value = box("open", str(error))
            return
        packed_for[0], result.value = name.value, box("open", tr("Einen Moment, deine Lektionen werden geprüft …"))
        copy = tr("Eine Kopie liegt im Ordner «abgaben» neben start.ipynb.")
        try:
            (folder := course_folder() / "abgaben").mkdir(exist_ok=True)
            (folder / file).write_bytes(data)
        except OSError:
            copy = ""
        html = link(file, data, "application/zip", anew=tr("Drücke nochmals auf «Abgabe erstellen»."))
        html = f'<div data-hand-in-of="{escape(name.value)}">{html}</div>'
        faults = [
            tr("⚠ Die Datei {file} ist beschädigt. Sag das deiner Lehrperson.", file=one)
            for one in hand_in.damaged_in(data)
        ]
        title = tr("Lade deine Abgabe herunter und gib sie ab.")
        result.value = progress() + box("open" if faults else "good", title, *faults, copy, html=html)

    def on_enter(_: object, content: dict[str, str], __: object) -> None:
        if content.get("event") == "submit":
            pack()

    def on_name(_: object) -> None:
        """Enter can arrive before the name's last letters, and no zip may carry another name than the field."""
        if packed_for[0] and name.value != packed_for[0]:
            packed_for[0] = ""
            result.value = box("open", tr("Der Name ist neu. Drücke nochmals auf «Abgabe erstellen»."))

    name.on_msg(on_enter)
    name.observe(on_name, "value")
    show(
        w.HTML(f"{_TOGETHER}<br>{counts.told(course_folder())}"),
        row([name, button(tr("Abgabe erstellen"), pack, "primary")]),
        result,
    )


def _restore(data: bytes) -> tuple[str, ...]:
    """The tone and the lines of what to say."""
    try:
        return "good", tr("✓ Fertig."), *hand_in.restore(course_folder(), data)
    except ValueError as error:
        return "bad", str(error)
    except OSError:
        return "bad", tr("Im Ordner deines Kurses lässt sich nichts speichern. Ist er voll oder schreibgeschützt?")


def restore_for_the_page(data: str) -> None:
    """The site calls this once it has switched to the pupil whose zip it is; see `site/turns.js`."""
    say(*_restore(b64decode(data)))


@with_help(Phrase("Holt deine Arbeit aus einer früheren Abgabe zurück."))
def wiederherstellen() -> None:
    upload, result = w.FileUpload(accept=".zip", description=tr("ZIP wählen"), layout={"width": "200px"}), w.HTML()
    pupil, is_site = _pupil()

    def unpack(change: Any) -> None:
        for data in (bytes(file.content) for file in change.new):
            if not (owner := hand_in.other_owner(data, pupil)):
                reopen = tr(
                    "Zeigt eine offene Lektion noch das Alte? Schliesse sie, ohne zu speichern, und öffne sie neu."
                )
                tone, *lines = _restore(data)
                result.value = box(tone, *lines, reopen if tone == "good" else "")
            elif is_site:
                from comm import create_comm  # ipywidgets brings it

                result.value = box(
                    "info", tr("Diese Abgabe gehört {owner}. Die Seite wechselt zu dieser Arbeit …", owner=owner)
                )
                create_comm(target_name="mastermind_zip", data={"name": owner, "zip": b64encode(data).decode()})
            else:
                result.value = box(
                    "bad",
                    tr(
                        "✗ Diese Abgabe gehört {owner}. In diesem Ordner liegt aber die Arbeit von {pupil}.",
                        owner=owner,
                        pupil=pupil,
                    ),
                    tr("Damit sich nichts vermischt, braucht jede Person ihren eigenen Ordner mit dem Kurs."),
                    tr(
                        "Ist beides deine Arbeit? Klicke oben auf den Namen, ändere ihn und führe die Zelle nochmals "
                        "aus."
                    ),
                )

    upload.observe(unpack, "value")
    show(upload, result)
