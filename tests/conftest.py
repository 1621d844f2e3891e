import pytest

from lib.publish.browser import chromium, visit
from tools import book
from tools.servers import file_server


@pytest.fixture(scope="session")
def site():
    """The built site. It is rebuilt only as far as the sources have changed."""
    build = book.build(book.ROOT)
    assert build.returncode == 0, build.stdout
    return book.ROOT / "_build" / "html"


@pytest.fixture(scope="session")
def site_url(site):
    with file_server(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def read(browser, site_url):
    """Opens a page. A script error, a failed request or one that leaves the site fails the test."""
    faults, contexts = [], []

    def open_page(name, width=1280, height=800, base=site_url, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
        page.route(lambda url: not url.startswith(base), lambda r: (faults.append(r), r.abort()))
        url = base + (name if ".html" in name else f"book/{name}.html")
        if options.get("java_script_enabled", True):
            visit(page, url)
        else:
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
