import pytest

from scorecard.rules import A11Y_CRITERIA
from web_pages import checks, found, page

# Each is valid as HTML, as JSX and as a Vue template.
EVERYWHERE = {
    '<img src="a.png" />': ["img-alt"],
    '<input type="image" /><svg role="img"></svg>': ["img-alt", "img-alt"],
    '<img alt="" /><img role="presentation" /><p aria-hidden="true"><img /></p>': [],
    '<input placeholder="Name" /><select></select>': ["label", "label"],
    '<label>A<input /></label><label for="b">B</label><input id="b" /><input type="hidden" /><input title="C" />': [],
    '<button><i class="icon"></i></button><a href="#"><span aria-hidden="true">x</span></a>': ["name", "name"],
    '<iframe></iframe><input type="button" />': ["name", "name"],
    '<a href="#"><img alt="A" /></a><button><svg><title>B</title></svg></button><a></a>': [],
    "<h1>a</h1><h3>b</h3>": ["heading-order"],
    '<h2>a</h2><p role="heading" aria-level="3">b</p><h4>c</h4><h2>d</h2>': [],
    "<h1>a</h1><my-section></my-section><h3>b</h3>": [],
    '<p id="a">a</p><p id="a">b</p>': ["duplicate-id"],
    '<p tabindex="2">a</p><p tabindex="0">b</p><p tabindex="-1">c</p>': ["tabindex"],
    '<audio autoplay src="a"></audio>': ["autoplay"],
    '<video autoplay muted src="a"></video><video autoplay controls></video><video id="v" autoplay></video>': [],
}


def jsx(markup):
    return {"src/A.tsx": f"export const A = (p: Props) => <div>{markup}</div>;"}


def vue(markup):
    return {"src/A.vue": f'<script setup lang="ts">const a = 1</script>\n<template><div>{markup}</div></template>'}


@pytest.mark.parametrize("files", [lambda body: {"index.html": page(body)}, jsx, vue], ids=["html", "jsx", "vue"])
@pytest.mark.parametrize("markup", EVERYWHERE, ids=lambda markup: markup[:30])
def test_each_syntax_gives_the_same_findings(tree, files, markup):
    assert found(tree, files(markup), "a11y") == EVERYWHERE[markup]


@pytest.mark.parametrize(
    "files",
    [
        jsx("<img {...p} /><img alt={p.alt} /><Image /><button>{p.text}</button><button><Icon /></button>"),
        jsx('<Field><input /></Field><input id={p.id} /><input type={p.type} /><a href="#" children={p.a} />'),
        jsx('{p.a ? <p id="a" /> : <p id="a" />}<h1>a</h1>{p.children}<h3>b</h3><p tabIndex={p.n} />'),
        jsx('<video autoPlay={false} src="a" /><p style={{ ...p.style, color: "#999", background: "#fff" }}>a</p>'),
        vue('<img v-bind="p"><img :alt="a"><Input /><button v-text="a" /><button>{{ a < b }}</button>'),
        vue('<p v-if="a" id="a" /><p v-else id="a" /><a href="#"><div><a href="#"><slot /></a></div></a>'),
        {"a.html": '<img {% if a %}alt="b"{% endif %}><a href="{% url "a" %}">{{ a }}</a><input id="a">{# <img> #}'},
        {"a.html": '{% if a %}<p id="a">{% else %}<p id="a">{% endif %}<h1>a</h1>{% include "b" %}<h3>b</h3>'},
        {"a.html": '<img [alt]="a"><input th:replace="a"><button th:text="a"></button>'},
        {"a.html": page("<template><button></button></template>")},
    ],
)
def test_what_cannot_be_known_is_no_finding(tree, files):
    assert found(tree, files, "a11y") == []


def test_rules_about_the_whole_page(tree):
    files = {
        "index.html": "<!doctype html><p>a",
        "two.html": page('<div role="main">a</div>').replace(">T<", "> <"),
        "src/Layout.jsx": "export default (p) => <html><body>{p.children}</body></html>;",
    }
    findings = checks(tree, files)["a11y"].findings
    assert [(finding.file, finding.rule[5:]) for finding in findings] == [
        ("index.html", "html-lang"), ("index.html", "document-title"), ("index.html", "landmark"),
        ("src/Layout.jsx", "html-lang"), ("two.html", "document-title"), ("two.html", "landmark"),
    ]  # fmt: skip
    assert all(finding.evidence["wcag"] == A11Y_CRITERIA[finding.rule[5:]] for finding in findings)


@pytest.mark.parametrize(
    ("head", "body", "ratio"),
    [
        ("", '<p style="color:#777;background:#fff">a</p>', "4.47:1"),
        ("", '<p style="color:#767676;background:#fff">a</p>', None),
        ("", '<h1 style="color:#777;background:#fff">a</h1>', None),
        ("", '<p style="color:#777;background:#fff;font-size:18pt">a</p>', None),
        ("", '<p style="color:hsl(0 0% 100%);background-color:Yellow">a</p>', "1.07:1"),
        ("", '<p style="color:#fff;background:#fff url(a.png)">a</p><p style="color:#fff">b</p>', None),
        ("<style>body{background:black} .a{color:navy} p:bad{color:red}</style>", '<p class="a">a</p>', "1.31:1"),
        ("<style>body{background:black} .a{color:navy} p{color:white}</style>", '<p class="a">a</p>', None),
        ('<link rel="stylesheet">', '<div style="background:black"><p style="color:navy">a</p></div>', None),
    ],
)
def test_contrast(tree, head, body, ratio):
    findings = checks(tree, {"index.html": page(body, head)})["a11y"].findings
    assert [finding.message.split()[4].rstrip(",") for finding in findings] == ([ratio] if ratio else [])


def test_contrast_in_a_style_object(tree):
    assert found(tree, jsx("<p style={{ color: '#999', backgroundColor: 'white' }}>a</p>"), "a11y") == ["contrast"]


def test_rules_can_be_disabled(tree):
    files = {"index.html": page("<img><input><button></button>")}
    assert found(tree, files | {"analyzer.toml": '[a11y]\ndisable = ["label", "a11y.name"]'}, "a11y") == ["img-alt"]
