import re

from tests.support.browser import expect


def test_algorithms_run_side_by_side_under_one_slider(visit):
    app = visit("/#/compare?example=romania")
    app.field("Uniform-cost search").uncheck()
    app.button("Compare").click()
    expect(app.page.locator(".figures tbody td:nth-child(3)")).to_have_text(["450", "450", "418 least"])
    app.page.get_by_role("slider").fill("3")
    expect(app.page).to_have_url(re.compile("step=3$"))
    app.page.reload()
    expect(app.page.locator(".lanes .state.current .name")).to_have_text(["Timisoara", "Fagaras", "Rimnicu Vilcea"])
    app.page.get_by_role("link", name="A*").click()
    expect(app.page.locator("h1")).to_have_text("A*")


def test_pruning_is_compared_with_minimax(visit):
    app = visit("/#/compare?example=alpha-beta")
    app.button("Compare").click()
    expect(app.page.locator(".figures tbody td:nth-child(6)")).to_have_text(["9", "7least"])


def test_a_missing_choice_is_asked_for_at_its_field(visit):
    app = visit("/#/compare?example=jugs-3-8")
    app.expect_refusal(422)
    expect(app.field("Greedy best-first search (needs h)")).to_be_disabled()
    app.field("Depth-limited search").check()
    app.button("Compare").click()
    expect(app.field("Depth limit")).to_have_attribute("aria-invalid", "true")
    for name in ("Breadth-first search", "Depth-limited search", "Uniform-cost search", "A*"):
        app.field(name).uncheck()
    app.button("Compare").click()
    expect(app.page.locator("fieldset .field-error")).to_have_text("Choose at least one algorithm.")
