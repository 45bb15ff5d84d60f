import pytest

from web_pages import checks, found, page


@pytest.mark.parametrize(
    "body",
    [
        "<p>one<p>two<ul><li>a<li><p>b<ul><li>c</ul></ul><dl><dt>a<dd>b</dl>",
        "<table><col><tr><td><p>a<td>b<tr><th>c</tbody></table><select><option>a<optgroup><option>b</select>",
        '<svg><path d="M0"/><image href="#"></image><foreignObject><p>a</p></foreignObject></svg><br/>',
        "<script>if (a < b) write('</div><b>')</script><textarea><i></textarea><!-- <div> -->",
        "<p><button><div>a</div></button></p><p>a<div><p>b</p></div>",
        "<a href=?a=b>a &nbsp b & c</a>",
        '<div {{ a }} {{ b }} class="{{ c("d") }}">{{ a < b }}</div>',
        "<ul>" + "<li><p>item" * 5000 + "</ul>",
    ],
    ids=lambda body: body[:30],
)
def test_valid_markup(tree, body):
    assert found(tree, {"index.html": page(body)}, "html") == []


@pytest.mark.parametrize(
    ("body", "rule", "line"),
    [
        ("<b>\n<i>a</b></i>", "misnested", 6),
        ("<p>\n<div>a</div></p>", "misnested", 6),
        ('<a href="#">\n<a href="#">a</a></a>', "misnested", 6),
        ("a\n</div>", "misnested", 6),
        ("<div>\n<p>a", "unclosed", 5),
        ("<div>\n<span>a\n</div>", "unclosed", 6),
        ("<p id=a id=b>", "parse", 5),
        ("<div/>", "parse", 5),
        ("a</br>", "parse", 5),
        ("<image src=index.html>", "parse", 5),
        ("<!-- never ended", "parse", 7),
        ("<pre>{% raw %}</pre>{{ name }}<span>", "unclosed", 5),
    ],
)
def test_a_fault_is_one_finding_at_its_line(tree, body, rule, line):
    findings = checks(tree, {"index.html": page(body)})["html"].findings
    assert [(finding.rule, finding.span.start_line) for finding in findings] == [(f"html.{rule}", line)]


@pytest.mark.parametrize(
    ("doctype", "rules"),
    [
        ("", ["doctype"]),
        ("<!doctype>", ["doctype"]),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">', ["doctype"]),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "xhtml1-strict.dtd">', []),
        ("\ufeff<!-- licence -->\r\n<!DOCTYPE HTML>", []),
    ],
)
def test_doctype(tree, doctype, rules):
    assert found(tree, {"index.html": page().replace("<!doctype html>", doctype)}, "html") == rules


def test_only_a_page_that_people_open_needs_a_viewport(tree):
    bare = "<!doctype html><title>T</title>"
    files = {
        "index.html": bare + '<iframe src="sub/framed.html"></iframe>',
        "sub/framed.html": bare,
        "moved.html": bare + '<meta http-equiv="Refresh" content="0; URL=index.html">',
        "filled.html": bare + "{{ head }}<body>",
        "templates/mail.html": bare + "</html>",
    }
    assert [(f.rule, f.file) for f in checks(tree, files)["html"].findings] == [("html.viewport", "index.html")]


def test_what_is_not_a_whole_page_of_the_product_is_not_judged(tree):
    broken = page("<div>")
    files = {
        "jinja.html": page("{% if a %}<div>{% else %}<div class=b>{% endif %}</div>"),
        "erb.html": page("<% if a %><div><% end %>"),
        "handlebars.html": page("{{#if a}}<div>{{/if}}"),
        "jekyll.html": "---\nlayout: a\n---\n" + broken,
        "nav.html": "<nav><ul>",
        "site-header.html": "<!doctype html><body><div>",
        "tests/page.html": broken,
        "a/fixtures/page.html": broken,
        "api/index.html": page("<div>", '<meta name="generator" content="Doxygen 1.9">'),
    }
    result = checks(tree, files)
    assert [(result[name].state, bool(result[name].reason)) for name in ("html", "links")] == [("skipped", True)] * 2


def test_a_bundlers_entry_page_is_left_alone(tree):
    shell = '<html><body><div id="root">Loading</div><script src="/src/main.js"></script></body></html>'
    files = {"package.json": '{"devDependencies": {"vite": "7"}}', "public/index.html": shell}
    assert {check.state for check in checks(tree, files, "node").values()} == {"skipped"}
