"""What a school day does to an open page, in JupyterLab and on the site. The tests share one page in each place."""

import json
import re
import zipfile

import pytest
from classroom import notebook, zipped
from jupyter import PUPIL, Notebook, new_page, press, say_name, shoot
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SCRATCH = "aufgabe1/Übung.ipynb"


@pytest.fixture(scope="module")
def opened(browser, url):
    lesson = Notebook(new_page(browser), url)
    lesson.is_site = "token=" not in url
    if not lesson.is_site:  # JupyterLab asks for the name at the first hand-in
        press(lesson.bar, "Abgeben")
        with lesson.page.expect_download():
            say_name(lesson.page, PUPIL, "Wer gibt ab?")
        expect(lesson.page.get_by_role("dialog")).to_contain_text("noch keine Lektion bearbeitet")
        press(lesson.page.get_by_role("dialog"), "OK")
    lesson.write(SCRATCH)
    yield lesson
    lesson.page.context.close()


@pytest.fixture
def lesson(opened):
    opened.open(SCRATCH)
    opened.empty()
    return opened


def test_the_start_page_shows_todays_progress_unasked(opened):
    opened.open("start.ipynb")
    expect(progress := opened.cell("fortschritt()")).to_contain_text(re.compile(r"0 von 9 Übungen gelöst\s*Stand: \d"))
    opened.open(SCRATCH)
    opened.write("aufgabe1/02_geheimcode.ipynb", notebook("02"))
    opened.open("start.ipynb")
    expect(progress).to_contain_text("1 von 9 Übungen gelöst")
    opened.saved()
    assert "von 9" not in opened.read("start.ipynb")  # saving it would keep a newer start page away
    usual, newer = (json.loads(opened.read("start.ipynb")) for _ in range(2))
    newer["cells"][0]["source"] = "# Eine neuere Startseite"
    for content in (newer, usual):
        opened.write("start.ipynb", content)
        opened.page.keyboard.press("Control+s")
        expect(opened.panel.get_by_role("heading", name="Eine neuere Startseite")).to_have_count(int(content is newer))
        expect(progress).to_contain_text("1 von 9 Übungen gelöst")


def test_handing_in_by_keyboard_while_python_waits(lesson):
    page, state = lesson.page, lesson.bar.get_by_role("status")
    cell = lesson.start_new("input('Grüsse ')")
    expect(cell.locator(".jp-Stdin-input")).to_be_focused()
    expect(state).to_contain_text("noch nicht abgegeben")
    with page.expect_download() as download:
        page.keyboard.press("Alt+a")
    assert download.value.suggested_filename == "Zoë_Müller.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.testzip() is None and json.loads(archive.read("abgabe.json")) == {"format": 1, "name": PUPIL}
        assert "input('Grüsse ')" in archive.read(SCRATCH).decode()
    expect(dialog := page.get_by_role("dialog", name="Deine Abgabe ist erstellt.")).to_contain_text(SCRATCH)
    expect(dialog).not_to_contain_text("start.ipynb")
    expect(dialog.get_by_role("button", name="OK")).to_be_focused()
    page.keyboard.press("Enter")
    lesson.answer(cell, "1")
    lesson.run("input(", "neu = 1")
    expect(state).to_contain_text("noch nicht abgegeben")


def test_a_file_that_cannot_be_read_is_no_hand_in(lesson):
    lesson.run_new("noch_neuer = 1")
    lesson.page.evaluate("""() => {
        const contents = jupyterapp.serviceManager.contents, get = contents.get.bind(contents);
        contents.get = (path, how) => (path.includes("04_") ? Promise.reject(new Error()) : get(path, how));
    }""")
    press(lesson.bar, "Abgeben")
    press(lesson.page.get_by_role("dialog", name="Die Abgabe liess sich nicht erstellen."), "OK")
    lesson.page.evaluate("delete jupyterapp.serviceManager.contents.get")
    expect(lesson.bar).to_contain_text("noch nicht abgegeben")


def test_a_corrected_name_is_on_the_next_zip(lesson, tmp_path):
    for name, file in (("Zoë Müller und Ada Erfunden", "Zoë_Müller_und_Ada_Erfunden.zip"), (PUPIL, "Zoë_Müller.zip")):
        lesson.bar.get_by_role("button", name="Namen ändern").click()
        say_name(lesson.page, name, "Namen ändern")
        expect(lesson.bar).to_contain_text("noch nicht abgegeben")
        assert lesson.hand_in(tmp_path).name == file
        press(lesson.page.get_by_role("dialog"), "OK")
        expect(lesson.bar).to_contain_text("✓ Abgabe erstellt")


def test_two_tabs_take_turns_without_copies_and_withdraw_the_zip(lesson, url):
    lesson.run_new("runde = 0")
    lesson.saved()
    address = f"{url}lab/index.html?workspace=zwei&path={SCRATCH}"
    if not lesson.is_site:
        address = url.replace("/?", f"/lab/workspaces/zwei/tree/{SCRATCH}?")
    other = Notebook(lesson.page.context.new_page(), address)
    for number, tab in enumerate((other, lesson, other, lesson)):
        tab.page.bring_to_front()
        tab.type(tab.cell(f"runde = {number}"), f"runde = {number + 1}")
        tab.saved()
    files = lesson.page.evaluate("jupyterapp.serviceManager.contents.get('aufgabe1', {content: true})")["content"]
    assert [file["name"] for file in files if "vorher" in file["name"]] == []

    lesson.open("start.ipynb")
    expect((form := lesson.run("abgeben()")).locator("input")).to_have_value(PUPIL)
    press(form, "Abgabe erstellen")
    with lesson.page.expect_download():
        form.get_by_text("herunterladen").click()
    expect(other.bar).to_contain_text("✓ Abgabe erstellt")
    other.page.bring_to_front()
    other.type(other.cell("runde = 4"), "runde = 5")
    other.saved()
    other.page.close()
    expect(form.get_by_text("seither weitergearbeitet")).to_be_visible()
    expect(form.get_by_text("herunterladen")).to_be_hidden()
    expect(lesson.bar).to_contain_text("noch nicht abgegeben")
    lesson.open(SCRATCH)
    expect(lesson.panel).to_contain_text("runde = 5")


def test_anothers_zip_stays_out_of_a_pupils_folder(opened):
    if opened.is_site:
        pytest.skip("the site switches to that pupil, which has its own test")
    path = "aufgabe1/03_eingabe.ipynb"
    before = opened.read(path)
    opened.open("start.ipynb")
    data = zipped({"abgabe.json": {"format": 1, "name": "Ben Muster"}, path: notebook("03")})
    form = opened.restore({"name": "a.zip", "mimeType": "application/zip", "buffer": data})
    expect(form).to_contain_text("Diese Abgabe gehört Ben Muster")
    assert opened.read(path) == before


def test_input_outlasts_the_service_worker(lesson):
    """A browser ends a service worker's answer after five minutes at most. Here it is told to do so now."""
    if not lesson.is_site:
        pytest.skip("JupyterLab has none")
    page = lesson.page
    page.evaluate("""() => {
        const requests = (window.requests = []);
        jupyterapp.shell.currentWidget.sessionContext.session.kernel.anyMessage.connect((_, { msg }) => {
            if (msg.header.msg_type === "input_request") requests.push(msg.header.msg_id);
        });
    }""")
    cell = lesson.start_new("print('Tipp', input().strip())")
    (field := cell.locator(".jp-Stdin-input")).fill("12")
    (tools := page.context.new_cdp_session(page)).send("ServiceWorker.enable")
    while len(set(requests := page.evaluate("requests"))) < 2:  # Chromium repeats a request once by itself
        tools.send("ServiceWorker.stopAllWorkers")
        page.wait_for_function("count => requests.length > count", arg=len(requests))
    expect(field).to_have_value("12")
    field.press_sequentially("34")
    field.press("Enter")
    expect(cell).to_contain_text("Tipp 1234")


def test_fast_output_is_whole_and_in_order(lesson):
    cell = lesson.run_new("for zahl in range(900):\n    print(zahl)\n'Schluss'")
    expect(cell.locator(".jp-OutputArea-output")).to_have_text([" ".join(map(str, range(900))), "'Schluss'"])


def test_a_printing_loop_without_limit_can_be_stopped(lesson):
    cell = lesson.start_new("# ohne Limit\nzahl = 0\nwhile True:\n    zahl += 1\n    print(zahl)")
    expect(cell).to_contain_text("Mehr wird nicht angezeigt")
    lesson.tool("notebook:interrupt-kernel")
    if lesson.is_site:
        expect(dialog := lesson.page.get_by_role("dialog", name="Die Zelle rechnet noch.")).to_be_visible()
        shoot(lesson.page, "site-stop")
        press(dialog, "Python neu starten")
    else:
        expect(cell).to_contain_text("Du hast die Zelle gestoppt")
    lesson.empty()
    expect(lesson.run_new("print(6 * 7)")).to_contain_text("42")
