"""Drives JupyterLab and the static site in Chromium, as a user does. SCREENSHOTS=folder keeps pictures."""

import json
import os
import re
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from classroom import command

TOKEN = "nur-fuer-den-test"


@contextmanager
def server(name, folder):
    """`mastermind lab` or `mastermind teach`; yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = [
        "--no-browser",
        f"--port={port}",
        f"--IdentityProvider.token={TOKEN}",
    ]
    process = psutil.Popen(command(name, folder, *options), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    address, direct = f"http://127.0.0.1:{port}", urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(600):
            with suppress(OSError), direct.open(f"{address}/api"):
                break
            assert process.poll() is None, "JupyterLab did not start"
            time.sleep(0.2)
        yield address
    finally:
        for one in [*process.children(recursive=True), process]:
            with suppress(psutil.Error):
                one.kill()
        process.wait()


def new_page(browser, width=1280, height=1000, **options):
    """A page that can reach this machine only. `page.outside` lists what else it asked for."""
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    context.set_default_timeout(90_000)
    page = context.new_page()
    page.outside = []

    def refuse(route):
        page.outside.append(route.request.url)
        route.abort()

    context.route(lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1:"), refuse)
    return page


def shoot(target, name):
    if folder := os.environ.get("SCREENSHOTS"):
        target.screenshot(path=Path(folder) / f"{name}.png")


class Notebook:
    def __init__(self, page, url=None):
        self.page = page
        if url:
            page.goto(url)
        self.panel = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
        self.wait()
        if url and "token=" not in url:  # the site also reopens what was open before, and that may come to the front
            name = url.rpartition("/")[2] or "start.ipynb"
            page.locator("#jp-main-dock-panel .lm-TabBar-tab", has_text=name).click()
            self.wait()

    def wait(self):
        self.page.locator("#jp-main-statusbar").get_by_text(re.compile(r"Python.*\| Leerlauf")).wait_for()

    def cell(self, text):
        """The last code cell whose source contains the text."""
        cells = self.panel.locator(".jp-CodeCell")
        return cells.filter(has=self.page.locator(".jp-InputArea-editor", has_text=text)).last

    def start(self, text, source=None):
        """Run a cell without waiting for it; with `source`, type that into it first."""
        cell = self.panel.locator(
            f".jp-Cell[data-windowed-list-index='{self.cell(text).get_attribute('data-windowed-list-index')}']"
        )
        cell.locator(".cm-content").first.click()
        if source is not None:
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(source)
        self.page.keyboard.press("ControlOrMeta+Enter")
        return cell

    def run(self, text, source=None):
        prompt = self.cell(text).locator(".jp-InputPrompt").first.inner_text()
        cell = self.start(text, source)
        cell.locator(".jp-InputPrompt").first.filter(has_not_text=prompt).filter(has_not_text="*").wait_for()
        return cell

    def answer(self, cell, text):
        """Type into a waiting `input()`."""
        field = cell.locator(".jp-Stdin-input")
        handle = field.element_handle()
        field.fill(text)
        field.press("Enter")
        handle.wait_for_element_state("hidden")

    def save(self):
        self.panel.locator("[data-command='docmanager:save']").click()
        self.page.locator(".lm-TabBar-tab.jp-mod-current.jp-mod-dirty").wait_for(state="detached")


def open_lesson(page, address, path):
    workspace = Path(path).stem
    return Notebook(page, f"{address}/lab/workspaces/{workspace}/tree/{path}?token={TOKEN}")


def press(scope, label):
    scope.get_by_role("button", name=label, exact=True).first.click()


def enter(scope, text):
    field = scope.locator(".widget-text input:visible").last
    field.press_sequentially(text)
    field.press("Enter")


def sources(path):
    return "".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])
