"""Reading and asking, in both browsers, against the real server."""

import csv

from PIL import Image
from pillow_heif import from_pillow

from tests import samples
from tests.app.web.browsers import END, ENTER, ESCAPE, PHONE, RIGHT, SHIFT, TAB, resize, wait
from tests.app.web.conftest import EMBERS, MARKUP, SCREENS
from versehue.scope import Lens, Selection

SETTINGS = "threshold=1.4&weighting=equal&words=evoked&evidence=observed&reading=paper"
FILTERS = "author=Poet+A&author=Poet+B&collection=Harbors&group=Sailors&years=1900-1999&where=form%3Dode"


def test_every_screen_fits_a_phone_and_passes_axe(page):
    for path, words in [*SCREENS, ("/wheel", "")]:
        page.go(path)
        assert words in page.text("body"), path
        page.check()


def test_from_a_color_to_a_line_to_a_word_by_keyboard(page):
    page.go("/poems?color=red&collection=Winter")
    page.follow(".quoted")
    assert page.texts(".tint") == ["Embers", "blood", "red", "berries"]
    assert "red" in page.text(".swatches")
    page.press(TAB)
    assert page.focused == "blood"
    assert "← and →" in page.texts("#keys")[0]

    page.use("#all")
    assert page.run("return [...document.querySelectorAll('.words')].map((e) => e.textContent)") == [
        line for line in EMBERS.split("\n") if line
    ]
    assert page.texts(".gloss") == ["red, white", "black, blue", "red", "blue"]
    assert "explicit" in page.text("#kinds") and "seen" in page.text("#kinds")
    page.keys(".tint[tabindex='0']", RIGHT * 7)
    page.press(SHIFT, RIGHT)
    page.press(ENTER)
    assert (page.text("#panel h1"), page.text("#here")) == ("hang", "In line 3 it counts for no color.")
    page.press(SHIFT, TAB)
    assert page.focused == "hanging"
    for _ in range(6):
        page.press(SHIFT, TAB)
        assert page.is_in_sight(page.browser.switch_to.active_element)

    page.use(".tint::SNOW")
    page.reload()
    assert page.text("#panel h2") == "snow" and "Confidence" not in page.text("#panel")
    page.press(ESCAPE)
    assert page.focused == "SNOW" and not page.find("#panel").is_displayed()
    page.keys("[type=range]", END)
    assert page.texts(".tint") == ["SNOW", "sky", "blood", "red"]

    page.follow(".in-force a")
    page.use(".tint::SNOW")
    total = page.text(".total")
    page.follow(".total a::More poems")
    assert f"in {len(page.texts('.uses li'))} poems; the first 8" in total
    page.follow(".total a::Every line")
    assert page.text("#total").startswith(total.split(" in ")[0])


def test_on_a_phone_the_colors_come_first_and_a_word_leaves_its_line_in_sight(page):
    resize(page.browser, PHONE, 700)
    page.go("/poems/Harbors 3")
    assert page.find("#colors").rect["y"] < page.find(".verse").rect["y"] < page.find("#palette").rect["y"]
    page.keys(".naming input", " ")
    assert "blue" in page.text(".verse")
    word = page.find("#line-8 .tint")
    page.run("arguments[0].scrollIntoView({ block: 'end' }); scrollBy(0, 40)", word)
    page.click("#line-8 .tint")
    page.run("document.getElementById('panel').scrollTop = 10000")
    assert page.is_in_sight(word) and page.is_in_sight(".close")
    page.reload()
    assert page.is_in_sight(".tint[aria-current]")
    page.click(".close")
    assert "at" not in page.arguments


def test_a_pasted_poem_and_its_tints_stay_together_and_are_not_stored(page, shelf):
    def shown():
        return page.values("textarea")[0], page.texts(".tint")

    before, first = samples.snapshot(shelf), f"</textarea>{MARKUP}\nLemons on the moss"
    page.go("/paste")
    page.type("textarea", first)
    page.follow("#pasting button")
    assert page.texts(".words")[0] == f"</textarea>{MARKUP}"
    page.type("#threshold", "4.5" + ENTER)
    page.type("textarea", "A crow on the snow")
    page.follow("#pasting button")
    page.follow("nav a::Poets")
    page.back()
    assert shown() == ("A crow on the snow", ["snow"])
    page.use(".tint")
    page.reload()
    assert shown() == ("A crow on the snow", ["snow"]) and page.text("#panel h2") == "snow"
    page.check()
    page.back()
    assert shown() == (first, ["Lemons"])
    page.type("textarea", "Белеет парус одинокий в тумане моря голубом, что ищет он в стране далёкой")
    page.follow("#pasting button")
    assert "looks like Russian" in page.text() and "Lower" not in page.text()
    assert samples.snapshot(shelf) == before


def test_markup_stays_text(page):
    for path in ("/poems/Marked", "/poems?color=purple&collection=Winter", "/lines?word=plum&collection=Winter"):
        page.go(path)
        assert MARKUP in page.text()
        assert not page.texts("main script, [onmouseover]")
    page.go(f"/compare?a={MARKUP}&b=rest&where={MARKUP}")
    assert not page.texts("body script, [onmouseover]")


def test_the_controls_show_the_address_and_an_error_takes_the_answers_place(page):
    page.go("/poems?color=red&author=A&without=gray&without=blue&without=dusty+rose")
    assert page.values("[name=author]:checked") == ["Poet A"]
    assert page.values("[name=without]:checked") == ["blue", "grey", "dusty rose"]
    page.keys("[value='dusty rose']", " ")
    page.type("#add-author", "B" + ENTER)
    assert page.arguments == {"color": ["red"], "without": ["blue", "grey"], "author": ["Poet A", "B"]}
    assert page.values("[name=author]") == ["Poet A", "Poet B", ""]
    wait(page.browser, lambda: "form=ode" in page.values("#known-where option"))
    page.type("#add-where", "form~ode" + ENTER)
    assert "not understood" in page.text("#answer") and not page.texts(".results li")
    page.reload()
    page.keys("[name=where]:checked", " ")
    assert page.texts(".results li")

    page.go("/compare?a=Poet A&b=Poet B")
    page.choose("b", "Poet A")
    assert "do not overlap" in page.text("#answer") and not page.texts("table")
    page.type("#type-b", "1920s" + ENTER)
    assert "1920" in page.text("#sides")


def test_settings_and_filters_travel_to_every_screen(page, tmp_path):
    from_pillow(Image.new("RGB", (64, 64), "#2a66c9")).save(tmp_path / "sky.heic")
    page.go(f"/poems/Embers?{SETTINGS}&{FILTERS}")
    carried = page.arguments
    for link in ("Questions", "Compare", "Your poem", "Poets", "Wheel"):
        page.follow(f"nav a::{link}")
        assert page.arguments == carried, link
    page.type("#search", "navy")
    name = page.text("#name")
    page.follow("#poems")
    assert page.text("#asked") == name and page.arguments | carried == page.arguments
    page.back()
    assert page.values("#search") == ["navy"]
    page.follow("#home")
    page.find("#picture").send_keys(str(tmp_path / "sky.heic"))
    page.follow("#picture + button")
    page.reload()
    assert page.text("#asked") == "blue" and "100% blue" in page.text("#measured")
    assert page.arguments | carried == page.arguments
    assert page.values("#settings select") == ["equal", "evoked", "observed", "paper"]
    assert {title.split()[0] for title in page.texts(".results h2")} == {"Harbors"}
    page.follow(".in-force a[aria-label$=words]")
    assert "words" not in page.arguments and "threshold" in page.arguments


def test_a_comparison_is_the_commands_and_its_numbers_lead_to_their_lines(page, shelf):
    page.go("/poets/Poet A")
    page.follow(".byline a::Compare")
    page.choose("b", "Sailors")
    page.run("performance.clearResourceTimings()")
    page.keys("[type=range]", RIGHT * 4)
    assert page.run("return performance.getEntriesByType('resource').filter((r) => r.transferSize).length") < 3
    row = shelf.compare("Poet A", "Sailors", lens=Lens(1.7)).iloc[0]
    cells = page.texts(".differences tbody:nth-of-type(1) td.figure")
    assert cells[:2] == [f"{row.share_a:.1%}", f"{row.share_b:.1%}"]
    assert cells[2] == f"{100 * row.difference:.1f} {100 * row.low:.1f} to {100 * row.high:.1f}"
    assert cells[3:] == ["<0.001" if p < 0.001 else f"{p:.3f}" for p in (row.p, row.p_adjusted)]
    dot, zero = (page.find(f".interval {shape}").rect["x"] for shape in ("circle", ".zero"))
    assert row.verdict == "more in Poet A" and dot > zero and page.text(".poles").endswith("more in A →")
    printed = page.printed()
    assert cells[0] in printed and "threshold 1.7" in printed and "Downloads" not in printed
    with page.download(".files a::CSV").open() as file:
        assert float(next(csv.DictReader(file))["p"]) == row.p

    page.follow(".holds")
    assert row.color in page.texts("#answer h2")
    page.back()
    page.choose("measure", "Amount")
    page.choose("b", "All the others")
    count = page.text(".differences td.figure:nth-of-type(2) small")
    page.follow(".differences td.figure:nth-of-type(2) a")
    # Four of those words are in a poem that is held as counts, and so has no lines.
    assert page.text("#total").startswith(f"{int(count) - 4} use") and "counts" in page.text(".notice")
    assert "all but Poet A" in page.text("#side")


def test_signature_epithets_and_timeline_lead_to_lines_and_those_to_the_poem(page, shelf):
    page.go("/poets")
    page.type("#find", "t a")
    page.reload()
    assert page.text(".poets").startswith("Poet A") and "Poet B" not in page.text(".poets")
    page.follow(".poets a::Poet A")
    assert all(f"{page.text(first)} ·" in page.text(".swatches") for first in (".findings .chip", ".ranks tbody th"))
    page.type("#find", "fields 12")
    assert page.text("[data-holds-finds]:not([hidden]) ul") == "Fields 12"
    count = page.text(".findings td.hint").split()[0]
    page.follow(".findings td.figure a")
    assert page.text("#total").startswith(f"{count} use")
    page.follow(".questions a::Epithets")
    count = page.text(".findings td.figure a")
    page.follow(".findings td.figure a")
    assert page.text("#total").startswith(f"{count} use") and page.text("h1").endswith("said of blood")
    first = page.text(".concordance p")
    page.follow("#next")
    page.back()
    page.follow(".concordance a")
    assert page.text(".line:target .words") == first
    assert first in page.printed()

    page.go("/timeline?measure=amount&step=10&author=Poet B")
    page.follow(".matrix tbody tr:last-child a")
    within = Selection(author="Poet B", years=(1930, 1939))
    assert page.text("#total").startswith(f"{len(shelf.lines(within, color=page.arguments.get('color')))} use")
