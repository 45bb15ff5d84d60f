from web_pages import checks, page


def missing(tree, files, pack="web"):
    return sorted(finding.evidence["link"] for finding in checks(tree, files, pack)["links"].findings)


def linking(*links, head=""):
    return page("".join(f'<a href="{link}">a</a>' for link in links), head)


def test_addresses_resolve_as_on_a_static_host(tree):
    good = [
        "../", "/", "/about", "../about.html?a=1", "../my%20caf%C3%A9.html", "../blog", "/blog/", "../notes.html",
        "https://example.invalid/a", "//example.invalid", "mailto:a@example.invalid", "", "?page=2", "../../outside",
        f"/{tree.path.name}/about.html", "../node_modules/a/a.js",
    ]  # fmt: skip
    bad = ["../About.html", "../img/", "/gone", "about.html"]
    files = dict.fromkeys(["index.html", "about.html", "my cafe\u0301.html", "blog/index.html"], page())
    assert missing(tree, files | {"notes.md": "", "img/a.png": "", "sub/a.html": linking(*good, *bad)}) == bad


def test_src_srcset_and_base(tree):
    image = '<img alt="" src="b.png" srcset="a.png, c.png 2x,a,b.png 3x, data:image/png;base64,AA 4x">'
    files = {"index.html": page(image, '<base href="img/">'), "img/a.png": "", "img/a,b.png": ""}
    files["remote.html"] = linking("gone.html", head='<base href="https://example.invalid/">')
    assert missing(tree, files) == ["b.png", "c.png"]


def test_fragments(tree):
    links = ["#", "#top", "#/route", "b.html#caf%C3%A9", "b.html#old", "b.html#made", "c.html#any", "b.html#no", "#no"]
    files = {
        "index.html": linking(*links),
        "b.html": page('<p id="café"><a name="old"></a><script src="b.js"></script>'),
        "b.js": "section.id = 'made';",
        "c.html": page("<my-list></my-list>"),
    }
    assert missing(tree, files) == ["#no", "b.html#no"]


def test_what_a_build_or_a_router_supplies_is_not_missing(tree):
    tree.commit({".gitignore": "out/\n"})
    router = "<script>history.pushState({}, '', path)</script>"
    assert missing(tree, {"index.html": linking("out/app.js", "dist/app.js", "route", "gone.js", head=router)}) == [
        "gone.js"
    ]


def test_an_application_has_routes_of_its_own(tree):
    files = {
        "static/a.html": linking("/login", "logout", "/media/a.png", "b.html"),
        "templates/b.html": linking("c.html"),
    }
    assert missing(tree, files, "python") == ["b.html"]
