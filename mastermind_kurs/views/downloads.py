"""A link to a file that the kernel has made."""

from base64 import b64encode
from html import escape
from time import strftime

from ..language import tr, tr_as

# The page's script adds `mm-outdated` once another notebook has changed. Elsewhere, the time has to do.
_STYLE = (
    "<style>.mm-download .mm-anew, .mm-outdated .mm-link { display: none; } "
    ".mm-download.mm-outdated .mm-anew { display: block; }</style>"
)


def as_of_now() -> str:
    pattern = tr_as("strftime", "%d.%m.%Y, %H:%M")
    return tr("Stand: {time} Uhr", time=strftime(pattern))


def link(name: str, data: bytes, kind: str, anew: str = "") -> str:
    anew = anew or tr("Führe die Zelle nochmals aus.")
    label, outdated = tr("{file} herunterladen", file=escape(name)), tr("Du hast seither weitergearbeitet.")
    address = f"data:{kind};base64,{b64encode(data).decode()}"
    return (
        f'{_STYLE}<div class="mm-download" style="margin:8px 0"><div class="mm-link">'
        f'<a download="{escape(name)}" style="font-size:17px;text-decoration:underline" href="{address}">'
        f"⬇ {label}</a> &nbsp; {as_of_now()}</div>"
        f'<div class="mm-anew"><b>{outdated}</b> {escape(anew)}</div></div>'
    )
