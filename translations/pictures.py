"""Draws the lessons' pictures that have words in them, for each language: `python translations/pictures.py`."""

import os
import shutil

from playwright.sync_api import sync_playwright

from autograder.model.course import shipped
from mastermind_kurs.board.drawing import pairs_picture, peg, pins
from mastermind_kurs.language import GERMAN, languages, speaking, tr_as

CARD = "display:inline-block;padding:12px 16px;border-radius:10px;background:#f1f2f5;color:#222;font:15px sans-serif"


def scored(secret: str, guess: str, red: int, white: int) -> str:
    return f'{pairs_picture(secret, guess)}<span style="margin-left:13px">{pins(red, white)}</span>'


def numbered(code: str) -> str:
    rows = {tr_as("picture", "Ziffer"): [peg(digit, 34) for digit in code], tr_as("picture", "Stelle"): "0123"}
    cells = (f'<tr><td align="left">{label}<td>{"<td>".join(row)}' for label, row in rows.items())
    return f'<table style="text-align:center;font-size:16px">{"".join(cells)}</table>'


def pictures() -> dict[str, str]:
    """By the name of the attachment in `solutions/`."""
    return {
        "1234-1243.png": scored("1234", "1243", 2, 2),
        "1234-1356.png": scored("1234", "1356", 1, 1),
        "5316-1356.png": scored("5316", "1356", 2, 2),
        "stellen-5261.png": numbered("5261"),
    }


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which(os.getenv("CHROMIUM", "chromium"))).new_page()
        for language in set(languages()) - {GERMAN}:
            with speaking(language):
                for name, html in pictures().items():
                    page.set_content(f'<div id="card" style="{CARD}">{html}</div>')
                    path = shipped() / "autograder" / "locale" / language / name
                    page.locator("#card").screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    main()
