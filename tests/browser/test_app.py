from browser.jupyter import Server, board_in, guess
from playwright.sync_api import expect


def test_app_mode_serves_a_dashboard_with_no_code(browser, tmp_path):
    with Server(tmp_path, "--app") as server:
        page = browser.new_page()
        assert page.request.get(server.url, max_redirects=0).status != 200
        page.goto(server.address())
        guess(board_in(page), "rryy")
        expect(page.locator(".mm-chart")).to_have_count(2)
        expect(page.locator("body")).not_to_contain_text("Modeller")
        assert "import" not in page.locator("body").inner_text()
        page.close()
