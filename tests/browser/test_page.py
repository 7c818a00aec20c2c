"""A report's page, opened from a file with nothing beside it."""

import re
import shutil
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path

import pytest
from lxml import etree
from playwright.sync_api import expect

import shootout as so

EXAMPLE = Path(__file__).parents[2] / "examples" / "body-armour"
HOSTILE = "</script><img src=x onerror=alert(1)>", "</text><script>alert('&')</script>\""
GAMES = {"asmrb": "ASMRB", "leadchrome": "Lead & Chrome", "dkon": "[d-KonstruKtioN]"}


@pytest.fixture
def visit(browser, tmp_path):
    @contextmanager
    def visit(path, width=1280, scheme="light"):
        url = Path(shutil.copy(path, tmp_path / "alone.html")).as_uri()
        context = browser.new_context(
            viewport={"width": width, "height": 800}, color_scheme=scheme, offline=True
        )
        page, requests, faults = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))  # such as a refused load
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(url)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        context.close()
        assert {each for each in requests if not each.startswith(("data:", "blob:"))} == {url}
        assert not faults

    return visit


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    return so.report(EXAMPLE / "post.md", tmp_path_factory.mktemp("post"))


def drawings(page):
    """Each image, as the browser chose it."""
    sources = page.evaluate(
        "[...document.images].map((each) => each.naturalWidth && each.currentSrc)"
    )
    assert all(sources)
    return [etree.fromstring(b64decode(source.partition(",")[2])) for source in sources]


def bars(page):
    names, values = (page.locator(f".game .{part}").all_inner_texts() for part in ("name", "value"))
    return dict(zip(names, values, strict=True))


def pick(page, **labels):
    for name, label in labels.items():
        page.get_by_label(name).select_option(label=label)


def picks(page):
    return page.locator("option:checked").all_text_contents()


@pytest.mark.parametrize(("scheme", "paper"), [("light", "#ffffff"), ("dark", "#16181c")])
@pytest.mark.parametrize(("width", "drawn_px"), [(390, 360), (1280, 700)])
def test_the_figures_suit_the_screen_and_its_colours(visit, post, width, drawn_px, scheme, paper):
    with visit(post, width, scheme) as page:
        for summary in page.locator("summary").all():
            summary.click()
        assert page.locator(".recipe .command:visible").count() == 7
        behind = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert behind == f"rgb{tuple(bytes.fromhex(paper[1:]))}"
        svgs = drawings(page)
        assert len(svgs) == 5
        for svg in svgs:
            assert float(svg.get("width").removesuffix("pt")) == pytest.approx(0.72 * drawn_px)
            assert paper in svg.find(".//{*}path").get("style")
        assert all(each.bounding_box()["width"] >= drawn_px for each in page.locator("img").all())
        for table in page.locator(".scrolls").all():
            assert table.evaluate("(each) => each.scrollWidth <= each.clientWidth")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_pickers_show_the_results_own_figures(visit, post, width):
    result = so.load(EXAMPLE / "grades.json")
    with visit(post, width) as page:
        for weapon, armour, measure, column in [
            ("AK-47", "NIJ III", "Chance to drop the target", "p_down"),
            (".44 Magnum", "No armour", "Chance of death if untreated", "p_fatal"),
        ]:
            for name, label in {"Weapon": weapon, "Armour": armour, "Measure": measure}.items():
                page.get_by_label(name, exact=True).select_option(label=label)
            own = result.where(weapon=weapon, armour=armour).frame.set_index("system")[column]
            assert bars(page) == {GAMES[system]: f"{p:.1%}" for system, p in own.items()}
            full = page.locator(".track").first.bounding_box()["width"]
            lengths = [bar.bounding_box()["width"] / full for bar in page.locator(".bar").all()]
            assert lengths == pytest.approx(list(own), abs=0.002)


def test_a_sweeps_picker_keeps_the_games_that_an_axis_does_not_reach(visit, tmp_path):
    axes = {"system": ["leadchrome", "dkon"], "weapon": ["9mm", "AK-47"], "armour": "NIJ II"}
    sweep = {"trials": 500, "axes": axes | {"weapon.dkon.e_factor": [5, 20]}}
    so.sweep.run(sweep, tmp_path / "sweep", progress=False)
    rows = so.sweep.load(tmp_path / "sweep", weapon="AK-47").frame
    rows = rows[rows["weapon.dkon.e_factor"].fillna(20) == 20]
    with visit(so.report(tmp_path / "sweep", tmp_path / "out"), 390) as page:
        for menu in page.locator("select").all()[:2]:
            menu.select_option(index=1)
        assert bars(page) == {GAMES[row.system]: f"{row.p_down:.1%}" for row in rows.itertuples()}


@pytest.mark.parametrize("way", ["Back", "reload", "a link, then reload"])
def test_the_menus_and_bars_agree_on_coming_back(visit, tmp_path, way):
    result = so.load(EXAMPLE / "grades.json")
    items = ["# Grades", {"picker": result}, {"picker": result}, "## End"]
    own = result.where(weapon="AK-47", armour="NIJ III").frame.set_index("system")["p_fatal"]
    with visit(so.report(items, tmp_path / "out")) as page:
        first, second = (page.locator(".picker").nth(place) for place in (0, 1))
        untouched = picks(first), bars(first)
        pick(second, Weapon="AK-47", Armour="NIJ III", Measure="Chance of death if untreated")
        if "link" in way:
            page.evaluate("new Promise((done) => { onhashchange = done; location.hash = 'end'; })")
        if way == "Back":
            page.goto("about:blank")
            page.go_back()
        else:
            page.reload()
        assert picks(second) == ["AK-47", "NIJ III", "Chance of death if untreated"]
        assert bars(second) == {GAMES[system]: f"{p:.1%}" for system, p in own.items()}
        assert (picks(first), bars(first)) == untouched


def test_a_sampled_sweeps_picker_offers_each_match_up_and_no_other(visit, tmp_path):
    axes = {"range_m": {"from": 2, "to": 60}, "weapon": ["9mm Parabellum", "7.62x39mm"]}
    axes |= {"armour": ["NIJ I", "NIJ II"], "system": "dkon"}
    so.sweep.run({"trials": 200, "sample": 16, "axes": axes}, tmp_path / "sweep", progress=False)
    result = so.sweep.load(tmp_path / "sweep")
    with visit(so.report(["# Sample", {"picker": result}], tmp_path / "out"), 390) as page:
        for (weapon, armour), rows in result.frame.groupby(["weapon", "armour"], observed=True):
            pick(page, Weapon=weapon, Armour=armour)
            rows = rows.sort_values("range_m")
            ranges = [f"At {metres:.3g} m" for metres in rows["range_m"]]
            assert page.get_by_label("Range").locator("option").all_text_contents() == ranges
            for label, chance in zip(ranges, rows["p_down"], strict=True):
                pick(page, Range=label)
                assert picks(page)[:3] == [weapon, armour, label]
                assert bars(page) == {GAMES["dkon"]: f"{chance:.1%}"}


def test_never_is_the_longest_bar(visit, tmp_path):
    armours = ["none", "NIJ IV"]
    result = so.fight(
        play="plain", system="dkon", weapon=".22 LR", armour=armours, location="torso", exact=True
    )
    with visit(so.report(["# Shots", {"picker": result}], tmp_path / "out")) as page:
        some = page.locator(".bar").bounding_box()["width"]
        pick(page, Armour="NIJ IV")
        assert bars(page) == {GAMES["dkon"]: "never"}
        assert page.locator(".bar").bounding_box()["width"] > some > 0


def test_a_tables_main_figure_is_on_a_phones_screen_and_scrolling_shows(visit, tmp_path):
    asked = {"armour": ["none", "kevlar vest"], "range_m": [5, 50], "stance": ["snap", "aimed"]}
    result = so.compare(system="dkon", weapon=["9mm", "AK-47"], **asked, exact=True)
    with visit(so.report(result, tmp_path / "out"), 390) as page:
        figure = page.locator("figure", has=page.locator("table")).first
        heads = figure.locator("th").all_text_contents()
        assert heads.index("drops") == heads.index("game") + 1
        box = figure.locator("th", has_text=re.compile("^drops$")).bounding_box()
        assert box["x"] + box["width"] <= 390
        expect(figure.get_by_text("scrolls sideways")).to_be_visible()
        expect(page.locator("figure", has_text="Each stat")).not_to_contain_text("scrolls")


def test_a_game_file_is_read_and_downloaded_from_the_page_alone(visit, tmp_path):
    game = EXAMPLE.parent / "games" / "tunnels.py"
    items = ["# Tunnels", {"table": so.compare(system=game, exact=True)}]
    with visit(so.report(items, tmp_path / "out"), 390) as page:
        page.get_by_text("Read tunnels.py").click()
        expect(page.get_by_text("def attack(")).to_be_visible()
        with page.expect_download() as started:
            page.locator('.data a[download="tunnels.py"][href^="blob:"]').click()
        assert started.value.path().read_text("utf-8") == game.read_text("utf-8")


def test_each_download_is_the_saved_json(visit, post):
    with visit(post) as page:
        for path in EXAMPLE.glob("*.json"):
            with page.expect_download() as started:
                page.locator(f'.data a[download="{path.name}"][href^="blob:"]').click()
            assert started.value.suggested_filename == path.name
            assert started.value.path().read_bytes() == path.read_bytes()


@pytest.mark.parametrize("width", [390, 1280])
def test_users_text_stays_text(visit, tmp_path, width):
    weapons = [so.Weapon(name=name, stats={"dkon": {"e_factor": 9}}) for name in HOSTILE]
    result = so.compare(weapon=weapons, armour="none", system="dkon", exact=True)
    prose = f"{HOSTILE[0]}\n\n<link rel=stylesheet href=x.css>\n\n[Click](javascript:alert(1))"
    items = [prose, {"figure": result, "title": HOSTILE[1]}, {"table": result, "title": HOSTILE[0]}]
    with visit(so.report(items, tmp_path / "out", title=HOSTILE[0]), width) as page:
        assert page.title() == page.locator("h1").inner_text() == HOSTILE[0]
        assert [page.locator(tag).count() for tag in ("script", "img", "link")] == [1, 1, 0]
        assert page.locator("a:not([download])").count() == 0
        for named in ("select >> nth=0 >> option", "td:first-child"):
            assert page.locator(named).all_text_contents() == list(HOSTILE)
        (svg,) = drawings(page)
        assert not [*svg.iter("{*}script", "{*}img")]
        drawn = "".join("".join(each.text.split()) for each in svg.iter("{*}text"))
        assert all("".join(name.split()) in drawn for name in HOSTILE)
