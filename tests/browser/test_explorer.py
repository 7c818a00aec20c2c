"""The explorer in JupyterLab, started as `make lab` starts it, on a copy of the folders."""

import json
import os
import re
import secrets
import shlex
import shutil
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
PATIENCE_S = 180  # a first run compiles the rules, perhaps on a busy machine
CELLS = (
    'import shootout as so\nso.explore(weapon="9mm", system="dkon", trials=1000)',
    'so.compare(weapon="Uzzi")',
    "1 / 0",
)
GAME_CELLS = (
    "import shootout as so\n"
    'so.explore(system="tunnels.py", catalogue="gear.csv", armour="none", exact=True)',
    "from shootout.game import define, roll\n"
    'def attack(me, foe, weapon, at):\n    return roll("d8") > EASE\n'
    'EASE = globals().get("EASE", 0) + 1\n'
    'coins = define("coins", globals())',
)
ENDLESS_CELLS = (
    "import shootout as so\n"
    'so.explore(weapon="9mm", armour="none", system="house.toml", exact=True, trials=1e12)',
    'print("Begun.", flush=True)\nso.duel(system="dkon", trials=1e12, progress=False)',
)
ALONE = (
    "--no-browser",
    "--allow-root",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--ServerApp.terminals_enabled=False",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.expose_app_in_browser=True",
)
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "extensionmanager-extension/plugin": {"enabled": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # cells out of view are drawn too
}


def make_lab_arguments():
    recipe = re.search(r"(?m)^\t\$\(BIN\)/jupyter lab (.*)", (ROOT / "Makefile").read_text("utf-8"))
    return shlex.split(recipe[1])


def own_environment(home):
    for name, values in SETTINGS.items():
        file = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    return os.environ | {name: str(home / folder) for name, folder in folders.items()}


def answers(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/api")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in ("notebooks", "docs"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("tunnels.py", "gear.csv"):
        shutil.copy(ROOT / "examples" / "games" / name, folder / "notebooks")
    for name, cells in (("trying", CELLS), ("own-game", GAME_CELLS), ("endless", ENDLESS_CELLS)):
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, folder / "notebooks" / f"{name}.ipynb")
    return folder


@pytest.fixture(scope="module")
def server(browser, clone, tmp_path_factory):
    """Its address and token. It needs `browser` so as not to start where that skips."""
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex(16)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "jupyterlab", *make_lab_arguments(), *ALONE, f"--port={port}"]
    environment = own_environment(home) | {"JUPYTER_TOKEN": token}
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=clone, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE_S
        while not answers(port):
            assert process.poll() is None, (home / "log").read_text()
            assert time.monotonic() < deadline, (home / "log").read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", token
    finally:
        process.terminate()  # which stops its kernels too
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()


@pytest.fixture(scope="module")
def lab(browser, server):
    """The page that `make lab` opens. It may ask for nothing from anywhere else."""
    (address, token), elsewhere = server, []

    def refuse(route):
        elsewhere.append(route.request.url)
        route.abort()

    page = browser.new_page(viewport={"width": 1400, "height": 1900})
    page.set_default_timeout(1000 * PATIENCE_S)
    page.route(re.compile(f"^(?!{re.escape(address)}/)http"), refuse)
    page.goto(f"{address}/?token={token}")
    news = json.loads(page.locator("#jupyter-config-data").text_content())["news"]
    assert news == {"disabled": True}
    yield page
    page.close()
    assert elsewhere == []


def shows(locator, words):
    expect(locator).to_contain_text(words, timeout=1000 * PATIENCE_S)


def open_notebook(page, name):
    page.locator(".jp-DirListing-item", has_text=name).dblclick()
    shows(page.locator(".lm-TabBar-tab.jp-mod-current"), name)
    return page.get_by_role("tabpanel", name=name)


def run_cell(panel, number, prompt):
    panel.page.wait_for_function(
        "jupyterapp.shell.currentWidget.sessionContext?.session?.kernel?.status === 'idle'"
    )
    cell = panel.locator(".jp-CodeCell").nth(number)
    cell.locator(".cm-content").click()
    panel.page.keyboard.press("Control+Enter")
    shows(cell.locator(".jp-InputPrompt"), f"[{prompt}]")


@pytest.fixture(scope="module")
def notebook(lab):
    """With every cell run, each on its own, since an error would stop those after it."""
    panel = open_notebook(lab, "trying.ipynb")
    for number in range(len(CELLS)):
        run_cell(panel, number, prompt=number + 1)
    return panel


def test_pickers_change_the_chart_and_the_call_and_that_chart_is_saved(lab, notebook, clone):
    call, chart = notebook.locator(".shootout-call"), notebook.locator(".shootout-picture")
    shows(call, 'weapon="9mm"')
    before = chart.get_attribute("src")

    weapons = notebook.locator(".shootout-weapon")
    weapons.locator("input").fill("ak-47")
    shows(weapons, "1 found")
    expect(weapons.locator("option:checked")).to_have_text(["9mm Parabellum"])
    weapons.locator("option", has_text="AK-47").click()
    shows(call, 'weapon="7.62x39mm"')
    expect(chart).not_to_have_attribute("src", before, timeout=1000 * PATIENCE_S)

    (file := clone / "notebooks" / "chart.png").write_bytes(b"older")
    notebook.get_by_role("button", name="Save this chart").dblclick()
    shows(notebook.get_by_role("alert"), "chart.png exists")
    notebook.get_by_label("Every row and note").check()  # it is answered after both clicks
    shows(notebook.locator(".shootout-table"), "Per cent of")
    assert file.read_bytes() == b"older"
    notebook.get_by_role("button", name="Replace it").click()
    shows(notebook, "Saved as chart.png")
    on_screen = chart.evaluate(
        "async image => [...new Uint8Array(await (await fetch(image.src)).arrayBuffer())].join()"
    )
    assert file.read_bytes() == bytes(map(int, on_screen.split(",")))

    expect(notebook.locator(".shootout-target_weapon")).to_be_hidden()
    notebook.locator(".shootout-study select").select_option(label="A duel: both sides shoot")
    shows(call, "so.duel(")
    shows(notebook.locator(".shootout-chart option:checked"), "Who wins")
    notebook.locator(".shootout-target_weapon select").select_option(label=".45 ACP")
    shows(call, 'target_weapon=".45 ACP"')

    ranges = notebook.locator(".shootout-range_m input")
    ranges.fill("<far>")
    ranges.press("Enter")
    shows(notebook.get_by_role("alert"), "“<far>” is not a range")
    expect(chart).to_be_hidden()


def test_a_mistake_shows_its_message_and_any_other_error_its_traceback(notebook):
    mistake, fault = (notebook.locator(".jp-Cell-outputArea").nth(number) for number in (1, 2))
    shows(mistake, "Uzzi")
    assert re.fullmatch(r"InputError: [^\n]*Uzi[^\n]*", mistake.inner_text().strip())
    shows(fault, "Traceback")


def test_it_shows_what_is_picked_and_on_disk_after_reload_and_back(lab, server, clone):
    panel = open_notebook(lab, "own-game.ipynb")
    weapons, table = panel.locator(".shootout-weapon"), panel.locator(".shootout-table")

    def edit(old, new):
        sheet = clone / "notebooks" / "gear.csv"
        sheet.write_text(sheet.read_text().replace(old, new))

    def agree(weapon, hits):
        shows(table, f"from the {weapon}")
        shows(table, f"{hits}%")
        expect(weapons.locator("option:checked")).to_have_text([weapon])
        expect(panel.locator(".shootout-picture")).to_be_visible()

    def save():
        lab.evaluate("jupyterapp.commands.execute('docmanager:save')")

    run_cell(panel, 0, prompt=1)
    weapons.locator("select").select_option(label="Dirk")
    agree("Dirk", "70.0")
    edit("1d4+2,5", "1d4+2,7")
    agree("Dirk", "80.0")

    save()
    lab.reload()
    agree("Dirk", "80.0")
    edit("Dirk", "Stiletto")
    agree("Stiletto", "80.0")
    weapons.locator("select").select_option(label="Longsword")
    agree("Longsword", "55.0")

    save()
    lab.goto(f"{server[0]}/api")
    edit("1d8+1,2", "1d8+1,4")
    lab.go_back()
    agree("Longsword", "65.0")

    run_cell(panel, 1, prompt=2)
    panel.locator(".shootout-system select").select_option(label="Coins")
    agree("Longsword", "87.5")
    run_cell(panel, 1, prompt=3)
    agree("Longsword", "75.0")


def test_an_interrupt_is_one_line_and_the_explorer_goes_on(lab, clone):
    (rules := clone / "notebooks" / "house.toml").write_text('parent = "dkon"')
    panel = open_notebook(lab, "endless.ipynb")
    study, stop = panel.locator(".shootout-study select"), panel.get_by_title("Interrupt").first
    run_cell(panel, 0, prompt=1)
    for start in (lambda: study.select_option(label="A duel: both sides shoot"), rules.touch):
        start()
        shows(panel, "Working")
        stop.click()
        shows(panel.get_by_role("alert"), "Stopped. Change a pick")
    study.select_option(label="One attack")
    shows(panel.locator(".shootout-call"), "so.compare(")

    run_cell(panel, 1, prompt="*")
    shows(output := panel.locator(".jp-Cell-outputArea").nth(1), "Begun.")
    stop.click()
    shows(output, "Stopped.")
    assert "Traceback" not in panel.inner_text()


def test_a_notebooks_link_to_the_docs_opens(lab):
    tour = open_notebook(lab, "01-first-tour.ipynb")
    tour.locator("a[href*='docs/catalogue.md']").click()
    title = (ROOT / "docs" / "catalogue.md").read_text("utf-8").splitlines()[0].lstrip("# ")
    shows(lab.locator(".jp-MarkdownViewer h1"), title)
