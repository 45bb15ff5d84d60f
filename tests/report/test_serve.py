import signal
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect

from report_pages import MEASURED, shop
from scorecard.dashboard import running_address


def get(address, path="/", **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=120)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_it_serves_one_page_on_loopback_and_only_under_its_own_name(tree, serve):
    shop(tree).analyze(*MEASURED)
    _, address = serve(tree)
    assert urlsplit(address).hostname == "127.0.0.1"
    status, page = get(address, Host=f"localhost:{urlsplit(address).port}")
    assert (status, "def untested" in page) == (200, True)
    assert {get(address, path)[0] for path in ("/pay.py", "/.sc/last-scorecard.json", "/../pay.py")} == {404}
    assert {get(address, Host=name)[0] for name in ("other.invalid", "localhost.invalid", "")} == {403}
    tree.write({"pay.py": "# being edited\n"})
    assert get(address) == (200, page)


def test_a_port_in_use_is_a_clear_message(tree, serve):
    _, address = serve(tree.write({"other/a.py": ""}))
    port = urlsplit(address).port
    own, other = tree.sc("serve", "--port", port), tree.sc("serve", "other", "--port", port)
    assert (own.code, own.err) == (2, f"sc: port {port} is in use by this project's dashboard. Open {address}\n")
    assert (other.code, f"port {port} is in use. Choose another with --port" in other.err) == (2, True)
    assert "not a port" in tree.sc("serve", "--port", "70000").err


def test_its_address_is_known_only_while_it_runs(tree, serve):
    for stop, code in ((signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL)):
        process, address = serve(tree)
        assert running_address(tree.path) == address
        process.send_signal(stop)
        assert (process.wait(), running_address(tree.path)) == (code, None)


def test_a_history_from_a_newer_release_is_named_on_the_page(tree, serve):
    shop(tree).analyze()
    _, address = serve(tree.write({".sc/history.jsonl": '{"version": 99}\n'}))
    assert "Upgrade sc." in get(address)[1]


def test_an_open_page_follows_each_run_and_keeps_its_place(tree, serve, visit):
    page = visit(serve(tree)[1])
    assert page.inner_text("h1") == "No run yet"
    shop(tree).analyze(*MEASURED)
    page.fill("#search", "pay")
    page.click("#rows tr")
    shop(tree, untested_cc=4).analyze(*MEASURED)
    expect(page.locator("h1")).to_contain_text("PASS", timeout=60_000)
    expect(page.locator("#detail-name")).to_have_text("untested▼ from 90.0", timeout=60_000)
    assert page.input_value("#search") == "pay"
