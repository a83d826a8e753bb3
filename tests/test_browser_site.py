"""The static site, below a sub-path, with every outside request blocked."""

import re
import threading
from functools import partial
from http.server import ThreadingHTTPServer

from classroom import MODEL, by_name, changed, mastermind, read_results
from jupyter import Notebook, enter, new_page, press, shoot
from playwright.sync_api import expect
from test_handing_out import assert_nothing_secret

from autograder.publish.site import Handler


def test_a_pupil_with_only_a_browser(browser, npm, tmp_path):
    site = tmp_path / "www" / "schule" / "kurs"
    assert mastermind("site", "--out", site).returncode == 0
    assert_nothing_secret(
        {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "www")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            hand_in = work_through(browser, f"http://127.0.0.1:{server.server_port}/schule/kurs/", site, tmp_path)
        finally:
            server.shutdown()
    assert mastermind("grade", hand_in, "--out", tmp_path / "out").returncode == 0
    pupil = by_name(read_results(tmp_path / "out"))["Zoë Müller"]
    assert (pupil["points"], pupil["max_points"]) == (4 + 5, 4 + 5)


def work_through(browser, url, site, tmp_path):
    page = new_page(browser, 820, 1180, has_touch=True)  # a tablet
    start = Notebook(page, url)
    expect(page.locator(".lm-MenuBar-itemLabel").first).to_have_text("Datei")
    shoot(page, "site-start")
    start.panel.get_by_role("link", name="04 Rot und Weiss").click()
    expect(start.panel).to_contain_text("Zum Aufwärmen")
    lesson = Notebook(page)
    lesson.run("import entlarve")
    lesson.run(
        "def bewerte(",
        "def bewerte(code, tipp):\n    while True:\n        try:\n            x = 1\n        except:\n            pass",
    )
    expect(lesson.run("selbsttest(")).to_contain_text("Endlosschleife")
    lesson.run("def bewerte(", changed("bewerte_1", "elif", "if"))
    press(verdict := lesson.run("selbsttest("), "Schritt für Schritt zuschauen")
    expect(verdict.locator(".mm-now")).to_contain_text("rot = 0")
    press(hints := lesson.run("hinweis("), "Nächster Hinweis (2 von 4)")
    expect(hints).to_contain_text("Die Idee")
    expect(lesson.run("print(bewerte(", "print(bewrte())")).to_contain_text("Meinst du bewerte?")
    lesson.run("def bewerte(", MODEL["bewerte_1"])
    expect(lesson.run("selbsttest(")).to_contain_text("Richtig!")
    board = lesson.run("spielbrett(", "spielbrett(erzeuge_code=lambda: [1, 2, 3, 4], bewerte=bewerte)")
    enter(board, "1243")
    expect(board).to_contain_text("2 rot, 2 weiss")
    for digit in "1234":
        board.locator(".mm-palette").get_by_role("button", name=digit).tap()
    expect(board.locator(".mm-draft button")).to_have_text(list("1234"))
    shoot(page, "site-board")
    press(board, "Prüfen")
    expect(board).to_contain_text("Gewonnen nach 2 Versuchen")
    lesson.save()

    lesson = Notebook(page, f"{url}lab/index.html?path=aufgabe1/05_spiel.ipynb")
    expect(lesson.run("meine_funktionen(")).to_contain_text("bewerte aus Lektion 04 ist da")
    lesson.run("def spiele(", MODEL["spiel_1"])
    lesson.run("probecode", f"{MODEL['liste']}\n{MODEL['gueltig_1']}\nerzeuge_code = lambda: [5, 2, 6, 1]")
    game = lesson.start("spiele()")
    for guess in ("1234", "5261"):
        lesson.answer(game, guess)
    expect(game).to_contain_text("Gewonnen! Versuche: 2")
    # What the lessons teach for an endless loop: a restart ends it and keeps the code.
    lesson.start("zahl = 1", "while True:\n    pass")
    lesson.panel.locator("[data-command='notebook:interrupt-kernel']").click()
    lesson.panel.locator("[data-command='notebook:restart-kernel']").click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    lesson.wait()
    expect(lesson.run("while True:    pass", "print(6 * 7)")).to_contain_text("42")
    lesson.save()

    assert mastermind("site", "--out", site).returncode == 0  # an update of the site
    lesson = Notebook(page, f"{url}lab/index.html?path=aufgabe1/04_rot_weiss.ipynb")
    expect(lesson.cell("def bewerte(")).to_contain_text("elif tipp[i] in code")
    form = Notebook(page, url).run("abgeben()")
    enter(form, "Zoë Müller")
    press(form, "Abgabe erstellen")
    expect(form).to_contain_text("2 von 9 Übungen gelöst")
    with page.expect_download() as download:
        form.get_by_text("herunterladen").click()
    download.value.save_as(hand_in := tmp_path / "umbenannt.zip")

    other = new_page(browser)  # another device
    start = Notebook(other, url)
    form = start.run("wiederherstellen()")
    with other.expect_file_chooser() as chooser:
        form.get_by_role("button", name=re.compile("ZIP wählen")).click()
    chooser.value.set_files(hand_in)
    expect(form).to_contain_text("04_rot_weiss.ipynb ist wiederhergestellt")
    lesson = Notebook(other, f"{url}lab/index.html?path=aufgabe1/04_rot_weiss.ipynb")
    expect(lesson.cell("def bewerte(")).to_contain_text("elif tipp[i] in code")
    assert page.outside == other.outside == []
    return hand_in
