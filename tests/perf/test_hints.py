import pytest

from scorecard.engines.perf import hints_in
from scorecard.syntax import parse_source
from support import STATIC, py_project

FRAMES = {
    "py": "def f(us, os, base):\n    BODY\n",
    "js": "function f(us, os, base) { BODY }",
    "ts": "function f(us, os, base) { BODY }",
    "rs": "fn f(us: U, os: O, base: B) { BODY }",
    "go": "package a\nfunc f(us, os, base T) { BODY }",
    "java": "class A { void f(U us, O os, B base) { BODY } }",
    "cs": "class A { void f(U us, O os, B template) { BODY } }",
    "php": "<?php function f($us, $os, $base) { BODY }",
    "c": "void f(U us, O os, char *base) { BODY }",
    "cpp": "void f(U us, O os, B base) { BODY }",
    "sh": "f() {\nBODY\n}",
    "rb": "def f(us, os, base)\nBODY\nend",
    "kt": "fun f(us: U, os: O, base: B) {\nBODY\n}",
    "swift": "func f(us: U, os: O, base: B) {\nBODY\n}",
    "scala": "def f(us: U, os: O, base: B) = {\nBODY\n}",
    "dart": "void f(us, os, proto) { BODY }",
}
JOINS = [
    ("py", "for u in us:\n        for o in os:\n            if o.user == u.id: yield o"),
    ("py", "for u in us:\n        key = u.id\n        g([o for o in self.os.values() if o['user'] == key])"),
    ("py", "return [(u, o) for u in us for o in os if o.user == u.id]"),
    ("py", "for i in range(len(us)):\n        for j in range(len(os)):\n            if us[i] != os[j]: continue"),
    ("py", "while us:\n        u = us.pop()\n        for o in os:\n            if o == u: g()"),
    ("py", "for case in us:\n        for ref in os:\n            if ref.to == case.id: g()"),
    ("js", "for (const u of us) for (const o of os) if (o.user === u.id) n += 1;"),
    ("js", "return us.map(u => ({ ...u, o: os.find((o) => o.user === u.id) }));"),
    ("ts", "for (const u of us) { for (let j = 0; j < os.length; j++) { const o = os[j]; if (o.id == u.id) g(); } }"),
    ("rs", "for u in &us { for o in os.iter() { if o.user == u.id { g(); } } }"),
    ("rs", "us.iter().filter(|u| os.iter().any(|o| o.user == u.id));"),
    ("go", "for _, u := range us { for _, o := range os { if o.User == u.ID { g() } } }"),
    ("go", "for i := range us { for j := range os { if os[j].User == us[i].ID { g() } } }"),
    ("java", "for (U u : us) { for (O o : os) { if (o.getUser().equals(u.getId())) g(); } }"),
    ("java", "for (U u : us) { os.stream().filter(o -> Objects.equals(o.user, u.id)); }"),
    ("cs", "foreach (var u in us) { foreach (var o in os) { if (o.User == u.Id) G(); } }"),
    ("cs", "foreach (var u in us) { var m = os.FirstOrDefault(o => o.User == u.Id); }"),
    ("php", "foreach ($us as $u) { foreach ($this->os as $k => $o) { if ($o->user === $u['id']) g(); } }"),
    ("php", "foreach ($us as $u) { g(array_filter($os, fn($o) => $o->user === $u->id)); }"),
    ("c", "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) if (strcmp(us[i].id, os[j].user) == 0) g();"),
    ("c", "for (u = us; u; u = u->next) for (o = os; o; o = o->next) if (o->user == u->id) g();"),
    ("cpp", "for (const auto& u : us) { for (const std::string& o : os) { if (o == u.id) g(); } }"),
    ("cpp", "for (auto& u : us) { std::find_if(os.begin(), os.end(), [&](auto& o) { return o.user == u.id; }); }"),
    ("sh", 'for u in "${us[@]}"; do for o in "${os[@]}"; do if [ "$o" = "$u" ]; then g; fi; done; done'),
    ("rb", "us.each do |u|\n os.each { |o| g if o.user == u.id }\nend"),
    ("kt", "for (u in us) { for (o in os) { if (o.user == u.id) g() } }"),
    ("kt", "us.forEach { u -> os.find { it.user == u.id } }"),
    ("swift", "for u in us { for o in os where o.user == u.id { g() } }"),
    ("swift", "for u in us { os.first(where: { $0.user == u.id }) }"),
    ("scala", "for (u <- us; o <- os if o.user == u.id) yield o"),
    ("scala", "us.map(u => os.filter(_.user == u.id))"),
    ("dart", "for (final u in us) { for (final o in os) { if (o.user == u.id) g(); } }"),
    ("dart", "for (var u in us) { os.where((o) => o.user == u.id); }"),
]  # fmt: skip
COPIES = [
    ("py", "for u in us:\n        g(copy.deepcopy(base), n=u)"),
    ("py", "return [self.base.copy() for u in us]"),
    ("js", "for (const u of us) { const c = JSON.parse(JSON.stringify(base)); g(c, u); }"),
    ("ts", "us.forEach(u => { g(structuredClone(base), u); });"),
    ("rs", "for u in us { let c = base.clone(); g(&c, u); }"),
    ("go", "for _, u := range us { g(slices.Clone(base), u) }"),
    ("java", "while (more()) { g(base.clone()); }"),
    ("cs", "foreach (var u in us) { G(template.Clone(), u); }"),
    ("php", "foreach ($us as $u) { $c = clone $base; }"),
    ("c", "for (int i = 0; i < n; i++) { g(strdup(base)); }"),
    ("cpp", "for (auto& u : us) { g(base->clone()); }"),
    ("rb", "us.each { |u| g(base.dup, u) }"),
    ("kt", "for (u in us) { g(base.copy()) }"),
    ("swift", "for u in us { g(base.copy()) }"),
    ("scala", "for (u <- us) { g(base.clone()) }"),
    ("dart", "for (var u in us) { g(proto.clone()); }"),
]
FINE = [
    ("cpp", "for (auto& u : us) { g(u->DeepClone(target)); }"),
    ("py", "for row in us:\n        for cell in row:\n            if cell == row.first: g()"),
    ("py", "for u in us:\n        mine = os[u]\n        for o in mine:\n            if o == u: g()"),
    ("py", "for u in us:\n        for o in os:\n            if o.kind == 1 and u != o: g('o == u')  # o == u"),
    ("py", "for u in us:\n        for o in ('a', 'b'):\n            if o == u: g()"),
    ("py", "for i, u in enumerate(us):\n        for j, o in enumerate(os):\n            if i == j: g()"),
    ("py", "return [u for u in [o for o in os if o == u]]"),
    ("js", "for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) if (us[i][j] === os[i][j]) g();"),
    ("js", "for (let i = 0; i < n; i++) for (let j = i + 1; j < n; j++) if (us[i] === us[j]) g();"),
    ("js", "for (let i = 0; i < n; i++) for (let j = 0; j < m; j++) if (us[i] === os[j]) d[j + 1] = d[j];"),
    ("js", "for (const u of us) u.listen('click', () => { for (const o of os) o.toggle(o === u) })"),
    ("rs", "struct S { base: Option<Arc<B>> } for u in us { g(self.base.clone()); }"),
    ("rs", "let val = 1; for (key, val) in us { g(key, val.clone()); }"),
    ("rs", "base.map(|u| os.iter().find(|o| o.user == u.id));"),
    ("py", "for u in us:\n        g(deepcopy(u), u.tags.copy())"),
    ("py", "for u in us:\n        base.append(u)\n        g(base.copy())"),
    ("py", "for u in us:\n        base = g(base.copy())"),
    ("rs", "for u in us { if u.ok { return base.clone(); } }"),
    ("rs", "for u in us { step(&mut base); g(base.clone()); }"),
    ("rs", "while let Some(os) = next() { match u { A(base) => g(base.clone(), os.clone()) } }"),
    ("py", "for u in us:\n        mine = base.copy()\n        mine['to'] = u"),
    ("py", "for u in us:\n        for o in os:\n            if o == u: continue"),
    ("rs", "for u in us { u.map_err(|e| base.clone())?; }"),
    ("rs", "let base = Arc::new(1); for u in us { g(base.clone()); }"),
    ("rs", "struct S { base: Rc<B> } for u in us { g(self.base.clone()); }"),
    ("rs", "let (tx, mut rx) = mpsc::channel(); for u in us { g(tx.clone()); }"),
    ("rs", "for u in us { g(Arc::clone(&base)); }"),
]


def rules(extension, body):
    facts = parse_source(f"a.{extension}", FRAMES[extension].replace("BODY", body).encode(), ["hints"])
    return [found.rule for found in hints_in(facts)]


@pytest.mark.parametrize("extension, body", JOINS)
def test_joins(extension, body):
    assert rules(extension, body) == ["perf.nested_loop"]


@pytest.mark.parametrize("extension, body", COPIES)
def test_copies(extension, body):
    assert rules(extension, body) == ["perf.clone_in_loop"]


@pytest.mark.parametrize("extension, body", FINE)
def test_loops_that_do_no_needless_work(extension, body):
    assert rules(extension, body) == []


def test_hints_cost_efficiency_outside_tests_and_fail_nothing(tree):
    join = FRAMES["py"].replace("BODY", JOINS[0][1])
    run = tree.write(py_project() | {"src/demo/a.py": join, "tests/test_a.py": join}).analyze(
        *STATIC, "--fail-on", "rating"
    )
    assert (run.code, run.places("perf."), run.card["scores"]["efficiency"]) == (0, [("src/demo/a.py", 3)], 0.95)
