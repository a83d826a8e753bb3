"""A pupil on an upright tablet, in JupyterLab and on the site. Each test runs in both places.

Starting Python in a browser is slow, so the tests share one page and type their code into one notebook.
"""

import re
import zipfile

import pytest
from classroom import MODEL, changed, notebook, zipped
from jupyter import TABLET, Notebook, enter, new_page, press, shoot
from playwright.sync_api import expect

from mastermind_kurs.course import EXERCISES
from mastermind_kurs.rules import score

SCRATCH = "aufgabe1/probe.ipynb"
BOARD = "spielbrett(erzeuge_code=lambda: [3, 3, 1, 2])"
RUN_AGAIN = "Führe die Zelle nochmals aus"


@pytest.fixture(scope="module")
def opened(browser, url):
    page = new_page(browser, **TABLET)
    lesson = Notebook(page, url)
    lesson.write("aufgabe1/03_eingabe.ipynb", notebook("03"))
    lesson.write(SCRATCH)
    yield lesson
    page.context.close()


@pytest.fixture
def lesson(opened, url, request):
    """The shared notebook, with the course's names. A test must leave no dialog open."""
    opened.open(SCRATCH)
    opened.empty()
    opened.run_new("from mastermind_kurs import *")
    yield opened
    shoot(opened.page, re.sub(r"\W+", "_", request.node.name))
    assert opened.page.locator(".jp-Dialog").all_inner_texts() == []
    assert opened.page.outside == []


def reveal_all(hints):

    stages = int(re.search(r"von (\d+)", hints.get_by_role("button", name="Nächster Hinweis").inner_text())[1])
    for stage in range(2, stages + 1):
        press(hints, f"Nächster Hinweis ({stage} von {stages})")
    expect(hints.get_by_role("button", name="Nächster Hinweis")).to_be_hidden()


def test_the_page_shows_the_lesson_and_little_else(opened):
    page = opened.page
    expect(page.locator(".lm-MenuBar-itemLabel").first).to_have_text("Datei")
    expect(page.get_by_text(re.compile("Validate|Validieren|Nbgrader"))).to_have_count(0)
    expect(page.locator("#filebrowser")).to_be_hidden()
    expect(side_tabs := page.locator(".jp-SideBar .lm-TabBar-tab")).to_have_count(1)
    side_tabs.click()
    page.locator("#filebrowser").get_by_text("start.ipynb").wait_for()
    opened.open(SCRATCH)
    expect(page.locator("#filebrowser")).to_be_hidden()
    opened.panel.locator(".cm-content").last.click()
    expect(page.locator(".jp-cell-toolbar, .jp-DebuggerBugButton")).to_have_count(0)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    page.emulate_media(color_scheme="light")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "true")


def test_a_guess_that_misses_its_field_leaves_the_cell_alone(lesson):
    cell = lesson.run_new("bleibt = 1")
    cell.locator(".jp-InputPrompt").click()
    lesson.page.keyboard.type("1200 mxdd")
    expect(lesson.run("bleibt = 1", "print(bleibt + 41)")).to_contain_text("42")


def test_the_board_by_clicks_and_by_typing(lesson):
    board = lesson.run_new(BOARD)
    palette, draft = board.locator(".mm-palette"), board.locator(".mm-draft button")
    for digit in "1564":
        palette.get_by_role("button", name=digit).tap()
    expect(draft).to_have_text(list("1564"))
    draft.nth(1).click()
    draft.nth(2).click()
    press(board, "Prüfen")
    expect(board).to_contain_text("Das kostet keinen Versuch")
    press(palette, "2")
    press(palette, "3")
    press(board, "Prüfen")
    expect(board.locator(".mm-row")).to_have_text([re.compile("1234 0 rot, 3 weiss")])
    enter(board, "1238")
    expect(board).to_contain_text("«8» gibt es in diesem Spiel nicht")
    enter(board, "3333")
    expect(board).to_contain_text("noch 10 Versuche")
    press(palette, "6")
    expect(draft.first).to_have_text("6")
    press(board, "Löschen")
    expect(board.locator(".mm-secret")).to_contain_text("????")
    palette.get_by_role("button", name="3").dblclick()
    press(palette, "1")
    expect(draft.nth(2)).to_have_text("1")
    shoot(lesson.page, "board")
    assert min(draft.first.bounding_box()[side] for side in ("width", "height")) >= 44
    press(palette, "2")
    board.get_by_role("button", name="Prüfen").dblclick()
    expect(board).to_contain_text("Gewonnen nach 3 Versuchen")
    expect(board.locator(".mm-secret")).to_contain_text("3312")
    press(board, "Neues Spiel")
    expect(board).to_contain_text("noch 12 Versuche")
    enter(board, "3312")
    expect(board).to_contain_text("Gewonnen nach 1 Versuch!")


def test_check_means_what_was_typed(lesson):
    board = lesson.run_new(BOARD)
    for digit in "5555":
        press(board.locator(".mm-palette"), digit)
    board.locator("input").fill("1237")
    press(board, "Prüfen")
    lesson.run_new("pass")  # the kernel is through with the click
    expect(board).to_contain_text("«7» gibt es in diesem Spiel nicht")
    expect(board).to_contain_text("noch 12 Versuche")
    board.locator("input").fill("1234")
    press(board, "Prüfen")
    expect(board.locator(".mm-row")).to_have_text([re.compile("1234")])


def test_a_crash_of_the_pupils_scorer_costs_no_try(lesson):
    board = lesson.run_new("def bewerte(code, tipp):\n    return code[4]\nspielbrett(bewerte=bewerte)")
    enter(board, "1234")
    expect(board).to_contain_text("Diese Stelle gibt es nicht")
    expect(board).to_contain_text("noch 12 Versuche")


def test_a_switch_keeps_the_game(lesson):
    menu = lesson.run_new("spielauswahl()")
    menu.locator("select").select_option(label="Super mit leeren Löchern")
    expect(menu.locator(".mm-draft button")).to_have_count(5)
    menu.get_by_label("Coach").check()
    expect(menu).to_contain_text("Noch 59049 Codes")
    for number in (1, 2):
        enter(menu, "11020")
        expect(menu.locator(".mm-row")).to_have_count(number)
    expect(menu).to_contain_text("widerspricht Reihe 1")
    menu.get_by_label("Coach").uncheck()
    menu.get_by_label("schwarze Stifte").check()
    expect(menu.locator(".mm-row")).to_contain_text(["schwarz", "schwarz"])
    expect(menu).not_to_contain_text("Coach:")


def test_words(lesson):
    options = 'zeige_richtige=True, stifte="schwarz", erzeuge_code=lambda: [int(c, 36) for c in "HAUS"]'
    words = lesson.run_new(f'spielbrett("wort", {options})')
    enter(words, "maus")
    expect(words.locator(".mm-row .mm-right")).to_have_text(list("AUS"))
    enter(words, "Haus")
    expect(words).to_contain_text("Gewonnen nach 2 Versuchen")


def test_a_duel(lesson):
    match = lesson.run_new('duell("Ada", "<b>x</b>")')
    for secret, guesses in (("1122", ["1122"]), ("3456", ["3456"]), ("6666", ["1111", "6666"]), ("1212", ["1212"])):
        expect(match).to_contain_text("versteckt einen Code")
        (field := match.locator("input[type=password]")).fill(secret)
        field.press("Enter")
        expect(match).to_contain_text("noch 12 Versuche")
        for number, guess in enumerate(guesses, 1):
            enter(match, guess)
            expect(match.locator(".mm-row")).to_have_count(number)
    expect(match).to_contain_text("Ada gewinnt das Duell")
    expect(match).to_contain_text("Spiel 3: <b>x</b> knackt den Code in Versuch 2")


def test_the_computer_guesses(lesson):
    board = lesson.run_new("computer_raet()")
    rows = board.locator(".mm-row")

    def give(red, white, total):
        for select, number in zip(board.locator("select").all(), (red, white), strict=True):
            select.select_option(label=str(number))
        board.get_by_role("button", name="Antworten").dblclick()
        lesson.run_new("pass")  # the kernel is through with both clicks
        expect(rows).to_have_count(total)

    expect(board.locator(".mm-guess")).to_have_text("1122")
    give(*score("3312", "1122"), total=1)
    press(board, "Antworten")
    expect(board).to_contain_text("Wähle zuerst")
    give(3, 1, total=2)
    expect(board).to_contain_text("widersprechen sich")
    enter(board, "3312")
    expect(board).to_contain_text("Der Fehler steckt in Reihe 2")
    shoot(board, "codebreaker")
    board.get_by_role("button", name="Rückgängig").dblclick()
    give(4, 0, total=2)
    press(board, "Neues Spiel")
    expect(rows).to_have_count(0)
    expect(board.get_by_role("button", name="Antworten")).to_be_visible()


@pytest.mark.parametrize("call", ["vergleiche({1: 1, 5: 700, 6: 500, 10: 95})", 'gruppenbild("1111")'])
def test_a_chart_fits(lesson, call):
    table = lesson.run_new(call).locator(".mm-box table")
    assert table.evaluate("table => table.offsetWidth <= table.parentNode.clientWidth")
    table.scroll_into_view_if_needed()
    expect(table).to_be_in_viewport(ratio=1)


def test_questions_and_pairs(lesson):
    question = lesson.run_new('frage("stifte_3")')
    press(question, "2 rot, 4 weiss")
    expect(question).to_contain_text("nie beides")
    press(question, "2 rot, 2 weiss")
    expect(question).to_contain_text("Richtig!")
    suspect = lesson.run_new('entlarve("berta")')
    enter(suspect, "5116")
    expect(suspect).to_contain_text("Entlarvt")
    paper = lesson.run_new('paare_bilden("3312", "3333")')
    for in_guess, in_secret in ((0, 0), (1, 1), (2, 0)):
        paper.locator(".mm-Tipp button").nth(in_guess).click()
        paper.locator(".mm-Code button").nth(in_secret).click()
    expect(paper).to_contain_text("schon vergeben")
    press(paper, "Mehr Paare gibt es nicht")
    expect(paper).to_contain_text("Richtig: 2 rot und 0 weiss")


def test_a_slip_is_named_by_its_line_and_shown_as_a_late_hint(lesson):
    lesson.run_new(changed("bewerte_1", "weiss = weiss + 1", "weiss =+ 1"))
    verdict = lesson.run_new('selbsttest("bewerte_1")')
    expect(verdict).to_contain_text("Fast richtig")
    expect(verdict).to_contain_text("genau an: weiss =+ 1")
    expect(verdict).not_to_contain_text("+=")
    hints = lesson.run_new('hinweis("bewerte_1")')
    expect(hints).not_to_contain_text("weiss += 1")
    reveal_all(hints)
    expect(hints).to_contain_text("weiss += 1")


def test_from_wrong_to_right_with_stepper_and_hints(lesson):
    check = 'selbsttest("bewerte_2")'
    lesson.run_new("def bewerte(code, tipp):\n    raise NotImplementedError()")
    expect(lesson.run_new(check)).to_contain_text("Noch nicht gelöst")
    broken = lesson.run("def bewerte(", changed("bewerte_1", "range(4):", "range(4)"))
    expect(broken).to_contain_text("muss ein Doppelpunkt stehen")
    expect(lesson.run(check)).to_contain_text("Zeile 4: for i in range(4)")
    stubborn = "while True:\n        try:\n            x = 1\n        except:\n            pass"
    lesson.run("def bewerte(", f"def bewerte(code, tipp):\n    {stubborn}")
    expect(lesson.run(check)).to_contain_text("Endlosschleife")
    lesson.run("def bewerte(", MODEL["bewerte_1"])
    verdict = lesson.run(check)
    expect(verdict).to_contain_text("ergibt 2 rot und 2 weiss. Richtig sind 2 rot und 0 weiss")
    press(verdict, "Schritt für Schritt zuschauen")
    verdict.get_by_role("button", name="Weiter ▶").click(click_count=5)
    expect(verdict).to_contain_text("Schritt 6 von")
    expect(verdict.locator(".mm-variables")).to_contain_text("rot1")
    shoot(verdict, "selfcheck")
    press(verdict, "◀ Zurück")
    expect(verdict.locator(".mm-now")).to_contain_text("rot = rot + 1")
    verdict.locator(".widget-text input").last.fill("1234")
    expect(verdict).to_contain_text("Hier stimmen die Zahlen.")

    hints, steps = lesson.run_new('hinweis("bewerte_2")'), EXERCISES["bewerte_2"].puzzle
    expect(hints).not_to_contain_text("Die Idee")
    reveal_all(hints)
    press(hints, steps[-1].strip())
    expect(hints).to_contain_text("kommt später")
    for line in steps:
        press(hints, line.strip())
    expect(hints).to_contain_text("Der Plan steht")
    lesson.run("def bewerte(", MODEL["bewerte_2"])
    expect(lesson.run(check)).to_contain_text("Richtig! bewerte besteht alle Tests")


def test_a_double_click_gives_one_hint(lesson):
    more = lesson.run_new('hinweis("code_1")').get_by_role("button", name="Nächster Hinweis")
    more.dblclick()
    lesson.run_new("pass")
    expect(more).to_contain_text("(3 von")


def test_the_input_game(lesson):
    expect(lesson.run_new('meine_funktionen("liste", "gueltig_1")')).to_contain_text("aus Lektion 03 ist da")
    lesson.run_new(f"{MODEL['code_1']}\n{MODEL['bewerte_1']}")
    lesson.run_new(changed("spiel_1", "if rot == 4:", "if rot == 4 and versuche < 12:"))
    expect(lesson.run_new('selbsttest("spiel_1")')).to_contain_text("So lief das Spiel")
    game = lesson.start_new(changed("spiel_1", "erzeuge_code()", "[5, 2, 6, 1]") + "\nspiele()")
    for guess in ("1234", "12", "5261"):
        lesson.answer(game, guess)
    expect(game).to_contain_text("rot: 1 weiss: 1")
    expect(game).to_contain_text("Gewonnen! Versuche: 2")


def test_the_word_stopp_and_the_stop_button_end_a_waiting_input(lesson):
    game = lesson.start_new("while True:\n    input('Dein Tipp: ')")
    lesson.answer(game, "stopp")
    expect(game).to_contain_text("Du hast die Zelle gestoppt")
    game = lesson.start_new("input('Dein Tipp: ')")
    game.locator(".jp-Stdin-input").wait_for()
    lesson.tool("notebook:interrupt-kernel")
    expect(game).to_contain_text("Du hast die Zelle gestoppt")
    expect(game.locator(".jp-Stdin-input")).to_have_count(0)


def test_a_loop_that_prints_for_ever_ends_and_leaves_the_lesson_small(lesson):
    cell = lesson.run_new("summe = 0\nwhile summe < 10:\n    summe + 1\n    print(summe)")
    for words in ("hört nicht auf", "while summe < 10", "summe bleibt immer 0"):
        expect(cell.locator(".mm-box")).to_contain_text(words)
    lesson.saved()
    assert len(lesson.read(SCRATCH)) < 50_000


def test_a_loop_on_one_line_ends_in_a_self_check(lesson):
    lesson.run_new("def bewerte(code, tipp):\n    while True: pass")
    expect(lesson.run_new('selbsttest("bewerte_1")')).to_contain_text("Endlosschleife")


RUN_IT = "Python kennt diese Fassung aber noch nicht"


def reloaded(lesson, path):
    lesson.saved()
    lesson.page.reload()
    lesson.wait()
    lesson.open(path)


def test_the_verdict_is_on_what_stands_in_the_cell_also_after_a_reload(lesson, request):
    lesson.write(path := "aufgabe1/neu.ipynb", notebook("02"))
    lesson.open(path)
    lesson.run("def erzeuge_code")
    expect(verdict := lesson.run('selbsttest("code_1")')).to_contain_text("✓ Richtig!")
    expect(verdict).not_to_contain_text(RUN_IT)
    for source, due in ((changed("code_1", "(1, 6)", "(1, 5)"), "✗"), (MODEL["code_1"] + "  # geflickt", "✓ Richtig!")):
        lesson.type(lesson.cell("def erzeuge_code"), source.replace("code = []", "code = list()"))
        reloaded(lesson, path)
        expect(verdict := lesson.run_fresh('selbsttest("code_1")')).to_contain_text(due)
        expect(verdict).to_contain_text(RUN_IT)
        shoot(lesson.page, f"selfcheck-not-run-{due[0]}-{request.node.callspec.id}")
    lesson.run_fresh("def erzeuge_code")
    expect(lesson.run('selbsttest("code_1")')).not_to_contain_text(RUN_IT)
    lesson.close()


def test_a_broken_def_line_or_an_error_above_it_is_never_green(lesson, request):
    lesson.write(path := "aufgabe1/kaputt.ipynb", notebook("02"))
    lesson.open(path)
    for name, edit in {
        "renamed": ("def erzeuge_code", "def erzeuge"),
        "deleted": ("def erzeuge_code():\n", ""),
        "error-above": ("import random", "import randon"),
    }.items():
        lesson.run("code.append(ziffer)", MODEL["code_1"])
        expect(lesson.run('selbsttest("code_1")')).to_contain_text("✓ Richtig!")
        lesson.run("code.append(ziffer)", changed("code_1", *edit))
        expect(lesson.run('selbsttest("code_1")').locator(".mm-bad")).to_contain_text("✗")
        shoot(lesson.page, f"selfcheck-{name}-{request.node.callspec.id}")
    lesson.close()


def test_a_helper_that_was_edited_and_not_run_is_judged_as_it_stands(lesson):
    helper = lesson.run_new("def als_zahl(zeichen):\n    return int(zeichen)")
    lesson.run_new(changed("liste", "int(zeichen)", "als_zahl(zeichen)"))
    expect(lesson.run_new('selbsttest("liste")')).to_contain_text("✓ Richtig!")
    lesson.type(helper, "def als_zahl(zeichen):\n    return 7")
    expect(verdict := lesson.run("selbsttest(")).to_contain_text("[7, 7, 7, 7]")
    expect(verdict).to_contain_text(RUN_IT)


def test_exit_ends_a_game_and_python_goes_on(lesson):
    game = lesson.run_new("def spiele():\n    print('Gewonnen')\n    exit()\nspiele()\nprint('weiter')")
    expect(game.locator(".jp-OutputArea")).to_have_text("Gewonnen")
    expect(lesson.run_new("print(6 * 7)")).to_contain_text("42")


def test_a_missing_function_is_lent_and_the_game_runs(lesson):
    expect(lesson.run_new('meine_funktionen("bewerte_1")')).to_contain_text("geliehen")
    board = lesson.run_new("spielbrett(erzeuge_code=lambda: [1, 2, 3, 4], bewerte=bewerte)")
    enter(board, "1243")
    expect(board).to_contain_text("2 rot, 2 weiss")


def test_work_in_a_copy_counts_and_is_named(lesson):
    lesson.write("aufgabe2/Kopie.ipynb", notebook("06"))
    expect(lesson.run_new("fortschritt()")).to_contain_text("Kopie.ipynb")


def test_a_cell_with_on_click_greets_once_however_often_it_ran(lesson):
    button = lesson.run_new("import ipywidgets\nknopf, gruesse = ipywidgets.Button(description='Gruss'), []\nknopf")
    for _ in range(2):
        lesson.run_new("def gruss(knopf):\n    gruesse.append('Hallo')\nknopf.on_click(gruss)")
    press(button, "Gruss")
    expect(lesson.run_new("gruesse").locator(".jp-OutputArea-output")).to_have_text("['Hallo']")


def test_a_button_of_ones_own(lesson):
    lesson.run_new("\n".join(MODEL[id] for id in ("liste", "gueltig_2", "bewerte_2")))
    source = MODEL["spielfeld"].replace("erzeuge_code()", "[3, 3, 1, 2]")
    field = lesson.run_new(source.replace("text = feld.value", "raise NotImplementedError()"))
    press(field, "Raten")
    expect(field).to_contain_text("nur ein Platzhalter")
    field = lesson.run_new(source)
    enter(field, "3333")
    press(field, "Raten")
    expect(field).to_contain_text("3333 rot: 2 weiss: 0")


def test_work_is_saved_without_being_asked(lesson):
    page = lesson.page
    lesson.run_new("print('aus' + 'gegeben')")
    lesson.saved()
    assert "ausgegeben" in lesson.read(SCRATCH)
    lesson.type(lesson.panel.locator(".jp-CodeCell").last, "nur_getippt = 1")
    for _ in range(3):  # beside the automatic saving, these must not look like a conflict
        page.keyboard.press("ControlOrMeta+s")
    page.keyboard.type("23")
    lesson.saved()
    assert "nur_getippt = 123" in lesson.read(SCRATCH)


def test_a_restart_during_input_leaves_nothing_dead_or_english(lesson):
    dialog = lesson.page.locator(".jp-Dialog")
    board = lesson.run_new(BOARD)
    own = lesson.run_new("import ipywidgets\nipywidgets.Button(description='Eigener Knopf')")
    expect(board.get_by_role("button", name="Prüfen")).to_be_visible()
    expect(board.get_by_text(RUN_AGAIN)).to_be_hidden()
    field = lesson.start_new("input('Dein Tipp: ')").locator(".jp-Stdin-input")
    field.wait_for()
    lesson.start_new("pass")
    expect(dialog).to_contain_text("Eine Zelle wartet noch auf deine Eingabe")
    expect(dialog).not_to_contain_text("cell")
    shoot(lesson.page, "waiting")
    dialog.locator(".jp-mod-accept").click()
    lesson.tool("notebook:restart-kernel")
    expect(dialog).to_contain_text("Deine Arbeit bleibt erhalten")
    expect(dialog).not_to_contain_text("Do ")
    shoot(lesson.page, "restart")
    dialog.locator(".jp-mod-accept").click()
    expect(field).to_have_count(0)
    # Not waiting for the kernel: its first cell must run, and be explained without any import.
    expect(lesson.run_new("print(1 / 0)")).to_contain_text("Was ist passiert?")
    expect(board.get_by_text(RUN_AGAIN)).to_be_visible()
    expect(board.get_by_role("button")).to_have_count(0)
    expect(own.get_by_role("button")).to_have_count(0)
    assert RUN_AGAIN in own.locator(".jp-OutputArea").evaluate("area => getComputedStyle(area, '::after').content")
    expect(lesson.run_new('hinweis("code_2")')).to_contain_text("oberste Zelle")


def test_a_reopened_lesson_keeps_its_verdicts_and_asks_to_run_its_widgets(lesson):
    lesson.run_new(f'{MODEL["liste"]}\nselbsttest("liste")')
    lesson.run_new("spielbrett(reihen=3)").get_by_role("button", name="Prüfen").wait_for()
    lesson.close()
    lesson.open(SCRATCH)
    expect(lesson.cell('selbsttest("liste")')).to_contain_text("Richtig!")
    board = lesson.cell("spielbrett(reihen=3)")
    expect(board.get_by_text(RUN_AGAIN)).to_be_visible()
    expect(board.locator(".jp-OutputArea")).to_have_text(
        re.compile(rf"^\s*{RUN_AGAIN}[^.]*\.\s*$"), use_inner_text=True
    )


def test_an_open_lesson_shows_what_was_restored(lesson):
    path = "aufgabe1/02_geheimcode.ipynb"
    lesson.open(path)
    lesson.type(lesson.panel.locator(".jp-CodeCell").first, "meine_notiz = 1")
    lesson.saved()
    lesson.open(SCRATCH)
    form = lesson.run_new("wiederherstellen()")
    with lesson.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name=re.compile("ZIP wählen")).click()
    restored = notebook("02", code_1=MODEL["code_1"] + "\n# von gestern")
    chooser.value.set_files({"name": "a.zip", "mimeType": "application/zip", "buffer": zipped({path: restored})})
    expect(form).to_contain_text("02_geheimcode.ipynb ist wiederhergestellt")
    lesson.open(path)
    expect(lesson.panel).to_contain_text("# von gestern")
    expect(lesson.page.locator(".Toastify__toast")).to_contain_text("02_geheimcode_vorher_1.ipynb")
    shoot(lesson.page, "restored")
    lesson.page.locator(".Toastify__toast button").click()
    lesson.close()
    assert "# von gestern" in lesson.read(path)
    assert "meine_notiz" in lesson.read("aufgabe1/02_geheimcode_vorher_1.ipynb")


def test_the_start_page_shows_progress_and_hands_in(lesson):
    lesson.open("start.ipynb")
    expect(lesson.run("fortschritt()")).to_contain_text("Tipp prüfen✓ richtig")
    form = lesson.run("abgeben()")
    form.locator("input").fill("")
    press(form, "Abgabe erstellen")
    expect(form).to_contain_text("Schreibe zuerst deinen Vor- und Nachnamen")
    enter(form, "Zoë Müller")
    expect(form.locator(".mm-download")).to_contain_text(re.compile(r"\d\d:\d\d"))
    with lesson.page.expect_download() as download:
        form.get_by_text("herunterladen").click()
    assert download.value.suggested_filename == "Zoë_Müller.zip"
    assert "aufgabe1/03_eingabe.ipynb" in zipfile.ZipFile(download.value.path()).namelist()
    lesson.open(SCRATCH)
    lesson.run_new("weitergearbeitet = 1")
    lesson.open("start.ipynb")
    expect(form.get_by_text("seither weitergearbeitet")).to_be_visible()
    expect(form.get_by_text("herunterladen")).to_be_hidden()
    press(form, "Abgabe erstellen")
    expect(form.get_by_text("herunterladen")).to_be_visible()


def test_a_green_verdict_offers_a_question_with_the_stepper_as_its_explanation(lesson):
    lesson.run_new(MODEL["bewerte_2"])
    press(verdict := lesson.run_new('selbsttest("bewerte_2")'), "Verstehst du dein Programm?")
    expect(verdict).to_contain_text("Der Aufruf ist bewerte([")
    enter(verdict, "99")
    expect(verdict).to_contain_text("«99» stimmt noch nicht")
    press(verdict, "Zeig es mir")
    expect(verdict.locator(".mm-now")).to_contain_text("rot = 0")
    enter(verdict, re.search(r"Die Antwort ist (.*)\.", verdict.inner_text())[1])
    expect(verdict).to_contain_text("✓ Richtig: ")
