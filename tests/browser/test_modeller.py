from browser.jupyter import expect_played, panel, press
from playwright.sync_api import expect


def edit(pane, name, text):
    field = pane.get_by_role("textbox", name=name, exact=True)
    field.fill(text)
    field.press("Enter")


def test_the_pane(show, notebook):
    cell = show('secret="gpgy", guesses=["rryy"]')
    press(cell, "Modeller")
    pane = panel(cell, "Modeller")
    secret = pane.get_by_role("textbox", name="secret")
    notebook.run('game.define("halved", lambda candidates: len(candidates) // 2)')
    expect(pane.locator(".mm-node.mm-own")).to_contain_text("halved")
    expect(secret).to_have_value("")
    assert "gpgy" not in pane.inner_html()
    press(pane, "Peek at the secret")
    expect(secret).to_have_value("gpgy")

    edit(pane, "guesses", "rryy rgbb")
    expect_played(cell, ["rryy", "rgbb"])
    expect(pane.get_by_role("button", name="guesses, edited")).to_be_visible()
    expect(pane.get_by_role("button", name="scores, recomputed number 1")).to_be_visible()
    expect(pane.locator(".mm-node[title='rules']")).not_to_contain_class("mm-lit")
    pane.locator(".mm-node[title='halved']").click()
    expect(pane.locator(".mm-detail")).to_contain_text("halved = 22lambda candidates")

    edit(pane, "num_pegs", "5")
    expect(pane).to_contain_text("start again with new_game(num_pegs=5)")
    press(pane, "Back")
    expect_played(cell, ["rryy"])
    press(pane, "0. the start")
    expect(pane.locator(".mm-node.mm-own")).to_have_count(0)
    press(pane, "Forward")
    expect(pane.locator(".mm-node.mm-own")).to_have_count(1)
