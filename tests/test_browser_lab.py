"""A pupil in real JupyterLab."""

import re
import zipfile

import pytest
from classroom import MODEL, changed, notebook, put
from jupyter import TOKEN, Notebook, enter, new_page, open_lesson, press, server, shoot, sources
from playwright.sync_api import expect

from mastermind_kurs.exercises import EXERCISES
from mastermind_kurs.rules import score

FIXED = "spielbrett(erzeuge_code=lambda: [3, 3, 1, 2])"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    solved = ("aufgabe1/02_geheimcode", "aufgabe1/03_eingabe", "aufgabe1/04_rot_weiss")
    return put(tmp_path_factory.mktemp("Meine Übungen"), {f"{name}.ipynb": notebook(name[9:11]) for name in solved})


@pytest.fixture(scope="module")
def address(browser, folder):
    with server("lab", folder) as running:
        yield running


@pytest.fixture
def page(browser):
    page = new_page(browser)
    yield page
    page.context.close()
    assert page.outside == []


def test_the_board_by_clicks_and_by_typing(page, address):
    lesson = open_lesson(page, address, "aufgabe1/01_regeln.ipynb")
    lesson.run("import frage")
    board = lesson.run("spielbrett(", FIXED)
    palette, draft = board.locator(".mm-palette"), board.locator(".mm-draft button")
    for digit in "1564":
        press(palette, digit)
    expect(draft).to_have_text(list("1564"))
    draft.nth(1).click()
    draft.nth(2).click()
    press(board, "Prüfen")
    expect(board).to_contain_text("Das kostet keinen Versuch")
    press(palette, "2")
    press(palette, "3")
    press(board, "Prüfen")
    expect(board.locator(".mm-row")).to_have_text([re.compile("1234 0 rot, 3 weiss")])
    enter(board, "1237")
    expect(board).to_contain_text("«7» gibt es in diesem Spiel nicht")
    enter(board, "3333")
    expect(board).to_contain_text("noch 10 Versuche")
    press(palette, "6")
    expect(draft.first).to_have_text("6")
    press(board, "Löschen")
    expect(board.locator(".mm-secret")).to_contain_text("????")
    for digit in "331":
        press(palette, digit)
    expect(draft.nth(2)).to_have_text("1")
    shoot(page, "board")
    assert min(draft.first.bounding_box()[side] for side in ("width", "height")) >= 44
    press(palette, "2")
    press(board, "Prüfen")
    expect(board).to_contain_text("Gewonnen nach 3 Versuchen")
    expect(board.locator(".mm-secret")).to_contain_text("3312")
    press(board, "Neues Spiel")
    expect(board).to_contain_text("noch 12 Versuche")
    enter(board, "3312")
    expect(board).to_contain_text("Gewonnen nach 1 Versuch!")

    board = lesson.run("spielbrett(", "def bewerte(code, tipp):\n    return code[4]\nspielbrett(bewerte=bewerte)")
    enter(board, "1234")
    expect(board).to_contain_text("Diese Stelle gibt es nicht")
    expect(board).to_contain_text("noch 12 Versuche")

    question = lesson.run('frage("stifte_3")')
    press(question, "2 rot, 4 weiss")
    expect(question).to_contain_text("nie beides")
    press(question, "2 rot, 2 weiss")
    expect(question).to_contain_text("Richtig!")
    shoot(question, "question")


def test_a_slip_is_named_by_its_line_and_shown_as_the_last_hint(page, address):
    lesson = open_lesson(page, address, "aufgabe1/04_rot_weiss.ipynb")
    lesson.run("import entlarve")
    lesson.run("def bewerte(", changed("bewerte_1", "weiss = weiss + 1", "weiss =+ 1"))
    verdict = lesson.run('selbsttest("bewerte_1")')
    expect(verdict).to_contain_text("Fast richtig")
    expect(verdict).to_contain_text("genau an: weiss =+ 1")
    expect(verdict).not_to_contain_text("+=")
    shoot(verdict, "slip")
    hints = lesson.run('hinweis("bewerte_1")')
    for stage in (2, 3, 4, 5):
        expect(hints).not_to_contain_text("weiss += 1")
        press(hints, f"Nächster Hinweis ({stage} von 5)")
    expect(hints).to_contain_text("weiss += 1")
    shoot(hints, "slip_hint")
    lesson.run("def bewerte(", MODEL["bewerte_1"])  # later tests use this lesson's function
    lesson.save()


def test_from_wrong_to_right_with_stepper_and_hints(page, address, folder):
    lesson = open_lesson(page, address, "aufgabe2/06_mehrfach.ipynb")
    expect(lesson.run('hinweis("code_2")')).to_contain_text("Führe zuerst die oberste Code-Zelle")
    expect(lesson.run("meine_funktionen(")).to_contain_text("bewerte_alt aus Lektion 04 ist da")
    expect(lesson.run("print(bewerte_alt(")).to_contain_text("(2, 2)")
    paper = lesson.run('paare_bilden("3312"')
    for in_guess, in_secret in ((0, 0), (1, 1), (2, 0)):
        paper.locator(".mm-Tipp button").nth(in_guess).click()
        paper.locator(".mm-Code button").nth(in_secret).click()
    expect(paper).to_contain_text("schon vergeben")
    shoot(paper, "paper")
    press(paper, "Mehr Paare gibt es nicht")
    expect(paper).to_contain_text("Richtig: 2 rot und 0 weiss")

    check = 'selbsttest("bewerte_2")'
    lesson.run("def bewerte(")
    expect(lesson.run(check)).to_contain_text("Noch nicht gelöst")
    broken = lesson.run("def bewerte(", changed("bewerte_1", "range(4):", "range(4)"))
    expect(broken).to_contain_text("muss ein Doppelpunkt stehen")
    shoot(broken, "error")
    expect(lesson.run(check)).to_contain_text("Zeile 4: for i in range(4)")
    lesson.run(
        "def bewerte(",
        "def bewerte(code, tipp):\n    while True:\n        try:\n            x = 1\n        except:\n            pass",
    )
    expect(lesson.run(check)).to_contain_text("Endlosschleife")
    lesson.run("def bewerte(", MODEL["bewerte_1"])
    verdict = lesson.run(check)
    expect(verdict).to_contain_text("ergibt 2 rot und 2 weiss. Richtig sind 2 rot und 0 weiss")
    press(verdict, "Schritt für Schritt zuschauen")
    for _ in range(5):
        press(verdict, "Weiter ▶")
    expect(verdict).to_contain_text("Schritt 6 von")
    expect(verdict.locator(".mm-variables")).to_contain_text("rot1")
    shoot(verdict, "selfcheck")
    press(verdict, "◀ Zurück")
    expect(verdict.locator(".mm-now")).to_contain_text("rot = rot + 1")
    verdict.locator(".widget-text input").last.fill("1234")
    expect(verdict).to_contain_text("Hier stimmen die Zahlen.")

    hints = lesson.run('hinweis("bewerte_2")')
    expect(hints).not_to_contain_text("Die Idee")
    for stage in (2, 3, 4):
        press(hints, f"Nächster Hinweis ({stage} von 4)")
    press(hints, "beide Zähler zurückgeben")
    expect(hints).to_contain_text("kommt später")
    shoot(hints, "hints")
    for line in EXERCISES["bewerte_2"].puzzle:
        press(hints, line.strip())
    expect(hints).to_contain_text("Der Plan steht")
    lesson.run("def bewerte(", MODEL["bewerte_2"])
    expect(lesson.run(check)).to_contain_text("Richtig! bewerte besteht alle Tests")
    suspect = lesson.run("entlarve(")
    enter(suspect, "5116")
    expect(suspect).to_contain_text("Entlarvt")
    lesson.save()
    assert "rest_code.remove" in sources(folder / "aufgabe2" / "06_mehrfach.ipynb")

    (folder / "kopie.ipynb").write_bytes((folder / "aufgabe2" / "06_mehrfach.ipynb").read_bytes())
    reopened = open_lesson(page, address, "kopie.ipynb")
    expect(reopened.cell(check)).to_contain_text("Richtig!")
    expect(reopened.cell('paare_bilden("3312"').get_by_text("Führe die Zelle nochmals aus")).to_be_visible()
    shoot(reopened.cell('paare_bilden("3312"'), "reopened")


def test_the_input_game(page, address):
    lesson = open_lesson(page, address, "aufgabe1/05_spiel.ipynb")
    lesson.run("meine_funktionen(")
    lesson.run("def spiele(", changed("spiel_1", "if rot == 4:", "if rot == 4 and versuche < 12:"))
    expect(verdict := lesson.run('selbsttest("spiel_1")')).to_contain_text("So lief das Spiel")
    shoot(verdict, "transcript")
    lesson.run("def spiele(", changed("spiel_1", "erzeuge_code()", "[5, 2, 6, 1]"))
    game = lesson.start("spiele()")
    game.locator(".jp-Stdin-input").wait_for()
    lesson.panel.locator("[data-command='notebook:interrupt-kernel']").click()
    expect(game).to_contain_text("Du hast die Zelle gestoppt")
    game = lesson.start("spiele()")
    for guess in ("1234", "12", "5261"):
        lesson.answer(game, guess)
    expect(game).to_contain_text("rot: 1 weiss: 1")
    expect(game).to_contain_text("Gewonnen! Versuche: 2")


def test_a_button_of_ones_own(page, address):
    lesson = open_lesson(page, address, "aufgabe2/07_spiel.ipynb")
    expect(lesson.run("meine_funktionen(")).to_contain_text("erzeuge_code aus Lektion 06 fehlt noch")
    expect(lesson.run("spiele()", "erzeuge_code()")).to_contain_text("Löse die Übung dort")
    lesson.run("meine_funktionen(", "\n".join(MODEL[id] for id in ("code_2", "gueltig_2", "bewerte_2")))
    field = lesson.run("def bei_klick")
    press(field, "Raten")
    expect(field).to_contain_text("nur ein Platzhalter")
    field = lesson.run("def bei_klick", MODEL["spielfeld"].replace("erzeuge_code()", "[3, 3, 1, 2]"))
    enter(field, "3333")
    press(field, "Raten")
    expect(field).to_contain_text("3333 rot: 2 weiss: 0")


def test_two_players_and_words(page, address):
    lesson = open_lesson(page, address, "zusatz/10_varianten.ipynb")
    lesson.run("meine_funktionen(")
    match = lesson.run('duell("', 'duell("Ada", "<b>x</b>")')
    for secret, guesses in (("1122", ["1122"]), ("3456", ["3456"]), ("6666", ["1111", "6666"]), ("1212", ["1212"])):
        expect(match).to_contain_text("versteckt einen Code")
        (field := match.locator("input[type=password]")).fill(secret)
        field.press("Enter")
        expect(match).to_contain_text("noch 12 Versuche")
        for number, guess in enumerate(guesses, 1):
            enter(match, guess)
            expect(match.locator(".mm-row")).to_have_count(number)
    expect(match).to_contain_text("Ada gewinnt das Duell")
    expect(match).to_contain_text("Runde 3: <b>x</b> knackt den Code in Versuch 2")
    shoot(match, "duel")

    menu = lesson.run("spielauswahl()")
    menu.locator("select").select_option(label="Super mit leeren Löchern")
    menu.get_by_label("Coach").check()
    expect(menu).to_contain_text("Noch 59049 Codes")
    for number in (1, 2):
        enter(menu, "11020")
        expect(menu.locator(".mm-row")).to_have_count(number)
    expect(menu).to_contain_text("widerspricht Reihe 1")
    shoot(menu, "coach")
    options = 'zeige_richtige=True, stifte="schwarz", erzeuge_code=lambda: [int(c, 36) for c in "HAUS"]'
    words = lesson.run("spielauswahl()", f'spielbrett("wort", {options})')
    enter(words, "maus")
    expect(words.locator(".mm-right")).to_have_text(list("AUS"))
    shoot(words, "words")
    enter(words, "Haus")
    expect(words).to_contain_text("Gewonnen nach 2 Versuchen")


def test_the_computer_guesses(page, address):
    lesson = open_lesson(page, address, "zusatz/09_knuth.ipynb")
    lesson.run("meine_funktionen(")
    board = lesson.run("computer_raet()")

    def give(red, white):
        rows = board.locator(".mm-row").count()
        for select, number in zip(board.locator("select").all(), (red, white), strict=True):
            select.select_option(label=str(number))
        press(board, "Antworten")
        expect(board.locator(".mm-row")).to_have_count(rows + 1)
        lesson.wait()

    expect(board.locator(".mm-guess")).to_have_text("1122")
    give(*score("3312", "1122"))
    give(3, 1)
    expect(board).to_contain_text("widersprechen sich")
    enter(board, "3312")
    expect(board).to_contain_text("Der Fehler steckt in Reihe 2")
    shoot(board, "codebreaker")


def test_the_start_page_shows_progress_and_hands_in(page, address, tmp_path):
    start = Notebook(page, f"{address}/?token={TOKEN}")
    expect(page.locator(".lm-MenuBar-itemLabel").first).to_have_text("Datei")
    expect(page.get_by_text(re.compile("Validate|Validieren|Nbgrader"))).to_have_count(0)
    expect(start.run("fortschritt()")).to_contain_text("Tipp prüfen✓ richtig")
    form = start.run("abgeben()")
    press(form, "Abgabe erstellen")
    expect(form).to_contain_text("Schreibe zuerst deinen Vor- und Nachnamen")
    enter(form, "Zoë Müller")
    press(form, "Abgabe erstellen")
    with page.expect_download() as download:
        form.get_by_text("herunterladen").click()
    shoot(form, "handin")
    assert download.value.suggested_filename == "Zoë_Müller.zip"
    assert "aufgabe1/02_geheimcode.ipynb" in zipfile.ZipFile(download.value.path()).namelist()
