"""JupyterLab as pupils get it, on their own computer and on the site: the lesson, and little else."""

import json
import re
from pathlib import Path
from typing import Any

from mastermind_kurs.language import Name, tr, tr_as

_TEXT = r'"(?:[^"\\\n]|\\.)*"'
_CALL = re.compile(rf"\b(tr\(|tr_as\(({_TEXT}),|inEveryLanguage\()\s*({_TEXT}(?:\s*\+\s*{_TEXT})*)")

# The teacher gets these too.
COMMON_SETTINGS: dict[str, dict[str, Any]] = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 20, "renameUntitledFileOnSave": False},
    # Messages name line numbers. Without windowing, a board keeps its place while the page scrolls.
    "@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineNumbers": True}, "windowingMode": "none"},
}

_NOTEBOOK = "@jupyterlab/notebook-extension:tracker"
_NOTEBOOK_CHOICES = {
    "autoStartDefaultKernel": True,  # the site's kernel has another name, and a restored lesson would ask for one
    "kernelShutdown": True,  # a kernel that outlived its lesson could wait for ever in input()
    "showInputPlaceholder": False,  # no language pack has it
}
_SPARE_BUTTONS = ("cut", "copy", "paste", "restart-and-run", "cellType", "kernelName")
SETTINGS: dict[str, dict[str, Any]] = COMMON_SETTINGS | {
    _NOTEBOOK: COMMON_SETTINGS[_NOTEBOOK] | _NOTEBOOK_CHOICES,
    "@jupyterlab/notebook-extension:panel": {"toolbar": [{"name": name, "disabled": True} for name in _SPARE_BUTTONS]},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
}

DISABLED = (
    "@jupyter-notebook/lab-extension",
    "@jupyterlab/application-extension:property-inspector",
    "@jupyterlab/apputils-extension:running-sessions-status",
    "@jupyterlab/cell-toolbar-extension",
    "@jupyterlab/celltags-extension",
    "@jupyterlab/debugger-extension",
    "@jupyterlab/extensionmanager-extension",
    "@jupyterlab/metadataform-extension",
    "@jupyterlab/notebook-extension:active-cell-tool",
    "@jupyterlab/notebook-extension:cell-counter-status",
    "@jupyterlab/notebook-extension:metadata-editor",
    "@jupyterlab/notebook-extension:mode-status",
    "@jupyterlab/notebook-extension:tools",
    "@jupyterlab/notebook-extension:trust-status",
    "@jupyterlab/notebook-extension:update-raw-mimetype",
    "@jupyterlab/running-extension",
    "@jupyterlab/toc-extension:tracker",
    "@jupyterlab/workspaces-extension:indicator",
    "@jupyterlab/workspaces-extension:sidebar",
)


def locale() -> str:
    """That of a language pack, or `en` for JupyterLab as it comes."""
    return tr_as("locale of JupyterLab", "de_DE")


def with_locale(settings: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {"@jupyterlab/translation-extension:plugin": {"locale": locale()}} | settings


def translated(script: str) -> str:
    """A page gets only its own texts, and no catalogue. See `language.js`."""

    def call(match: re.Match[str]) -> str:
        start, context, texts = match.groups()
        german = "".join(map(json.loads, re.findall(_TEXT, texts)))
        if start == "inEveryLanguage(":
            arguments = Name(german).in_every_language()
        else:
            arguments = [tr_as(json.loads(context), german) if context else tr(german)]
        return start + ", ".join(json.dumps(one, ensure_ascii=False) for one in arguments)

    return _CALL.sub(call, script)


def scripts(folder: Path = Path(__file__).parent) -> dict[str, str]:
    """Modules that import each other, by file name. `pupil_page.js` puts them together."""
    return {path.name: translated(path.read_text(encoding="utf-8")) for path in sorted(folder.glob("*.js"))}


def additions() -> str:
    """HTML for the end of JupyterLab's page, before the script that starts ours."""
    sheets = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.css"))]
    run_again = json.dumps(tr("Führe die Zelle nochmals aus, dann geht es hier weiter."), ensure_ascii=False)
    return f"<style>\n:root {{ --mm-run-again: {run_again}; }}\n{''.join(sheets)}</style>\n"
