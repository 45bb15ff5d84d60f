"""The counting rules. Each case is the body of one function and the decisions in it."""

import pytest

from scorecard.syntax import parse_source

FRAMES = {
    "py": "def f(a=x or y):\n    %s\n",
    "js": "function f(a = x || y) { %s }",
    "ts": "function f(a?: number) { %s }",
    "tsx": "function f() { %s }",
    "rs": "fn f() { %s }",
    "go": "package p\nfunc f() { %s }\n",
    "java": "class A { void f() { %s } }",
    "cs": "class A { void F() {\n%s\n} }",
    "php": "<?php function f(?int $a = null) { %s }",
    "c": "void f(void) {\n%s\n}",
    "cpp": "void f(T &&a) {\n%s\n}",
    "sh": "f() {\n%s\n}\n",
    "rb": "def f(a = x || y)\n%s\nend\n",
    "kt": "fun f() {\n%s\n}\n",
    "swift": "func f() {\n%s\n}\n",
    "scala": "def f() = {\n%s\n}\n",
    "dart": "void f() { %s }",
}
CASES = [
    ("py", "if a: pass\n    elif b: pass\n    else: pass", "elif if"),
    ("py", "return [x for x in a for y in x if y] or (b if c else d)", "conditional for for if or"),
    ("py", "try: pass\n    except* A: pass\n    finally: pass", "except"),
    ("py", "with a:\n        while b: assert c and d, f'{e or g}'", "and or while"),
    ("py", "return lambda x: x and 1", "and"),
    ("py", "match a:\n        case 1 | 2: pass\n        case 3 | _: pass", "case"),
    ("py", "match a:\n        case _ if b: pass\n        case 1, _: pass\n        case x: pass", "case case if"),
    ("js", "a?.b; a ??= 1; a ||= 1; a &&= 1; a |= 1; `${a ?? b}`", "&&= ?? ??= ||="),
    ("js", "switch (a) { case 1: case 2: default: } try {} catch {} finally {}", "case case catch"),
    ("js", "for (;;) {} for (a of b) {} while (a) {} do {} while (a)", "do for for while"),
    ("ts", "type T = A extends B ? C : D; return a! ? 1 : 2", "conditional"),
    ("tsx", "return <p title='a && b'>{a && <b />} if?</p>", "&&"),
    ("rs", "let Some(a) = b else { return }; if let A = b && c {} g()?;", "&& ? if let-else"),
    ("rs", "match a { 1 | 2 => {} _ if b => {} x => {} 3 | _ => {} _ => {} }", "arm arm guard"),
    ("rs", "assert!(a && b); let c = || &&d; loop {} while a {} for a in b {}", "for loop while"),
    ("go", "select { case <-a: ; default: }; switch a { case 1, 2: ; default: }", "case case"),
    ("go", "switch a.(type) { case int: }; for { g(func() bool { return a || b }) }", "case for ||"),
    ("java", "switch (a) { case 1, 2 -> g(); case A b when c -> g(); case null, default -> g(); }", "case case guard"),
    ("java", "assert a && b; try {} catch (A | B e) {} for (A a : b) g(x -> x ? 1 : 2);", "&& catch conditional for"),
    ("cs", "try {} catch (E e) when (a) {} catch {}", "catch catch guard"),
    ("cs", "var q = from a in b from c in d where e select a;", "from from where"),
    ("cs", "x = a switch { 1 or 2 => 1, > 3 and < 5 => 2, _ when b => 3, 6 or _ => 4, _ => 5 };", "case case guard"),
    ("cs", "switch (a) { case 1: case int n when b: case var c: default: break; }", "case case case guard"),
    ("cs", 'a ??= b?.c; g($"{a ?? b}"); x = a is 1 or 2;', "?? ??="),
    ("cs", "#if A && B\nif (a) g();\n#else\nwhile (a) g();\n#endif", "if while"),
    ("php", "$a ?: $b; $a AND $b; $a xor $b; $a ??= $b?->c;", "??= and conditional"),
    ("php", "if ($a): elseif ($b): else: endif; switch ($a) { case 1: default: }", "case elseif if"),
    ("php", "return match ($a) { 1, 2 => 1, default => 2 };", "arm"),
    ("c", "#if A && B\nif (a) g();\n#elif C\nfor (;;) g();\n#endif\nassert(a || b);", "for if ||"),
    ("c", "#ifdef A\nif (a) {\n#else\nif (b && c) {\n#endif\ng();\n}", "&& if if"),
    ("c", "#define MAX(a, b) \\\n  (a > b ? a : b)\nswitch (a) { case 1: default: g(); }", "case"),
    ("cpp", "try { g(a and b); } catch (...) {} for (auto &&x : a) {} static_assert(a || b);", "and catch for ||"),
    ("cpp", "if CONSTEXPR (a) {} return (a && ...);", "&& if"),
    ("sh", '[[ a && b ]] || echo "${x:-y} $(a && b)"; [ a -a b ]', "&& && ||"),
    ("sh", 'case $a in x | y) ;; "*") ;; z | *) ;; esac', "case case"),
    ("sh", "until a; do :; done; for ((;;)); do :; done; cat <<X && b\nif a\nX", "&& for while"),
    ("rb", 'a rescue b; c.each { loop { d&.e } }; "#{a || b}"', "rescue ||"),
    ("rb", "a unless b; a until b; a &&= 1; for a in b do end", "&&= for unless until"),
    ("rb", "case a\nin 1 | 2 then 1\nin _ if b then 2\nin c then 3\nin 3 | _ then 4\nend", "case case guard"),
    ("rb", "case a\nwhen 1, 2 then 1\nelse 2\nend\nrescue A\nensure", "rescue when"),
    ("kt", 'g(a and b, a?.b ?: c, "${a || b}")', "?: ||"),
    ("kt", "when (a) {\n1, 2 -> b\nis A if b && c -> d\nelse if e -> g\nelse -> h\n}", "&& case case guard guard"),
    ("swift", "guard let a = b, c else { return }\nif a, b { }\nrepeat { } while a", "guard if repeat"),
    ("swift", "for a in b where c { }\ndo { } catch let e where a { }", "catch for where where"),
    ("swift", "switch a {\ncase 1, 2: b\ncase _ where c: b\ncase let d: b\ncase 3, _: b\n}", "case case where"),
    ("swift", '#if A && B\ng("\\(a ?? b)")\n#endif', "??"),
    ("scala", "for { a <- b; c = 1; d <- e if g } yield a", "for for guard"),
    ("scala", "try a catch { case e: E => 1; case _ => 2 }", "case catch"),
    ("scala", "try a catch handler", "catch"),
    ("scala", "a match { case 1 | 2 => 1; case _ if b => 2; case c => 3; case 4 | _ => 4 }", "case case guard"),
    ("scala", "a.collect { case 1 => b && c }", "&& case"),
    ("dart", "try {} on A {} on B catch (e) {} catch (e) {} finally {}", "catch catch catch"),
    ("dart", "x = switch (a) { 1 || 2 => 1, > 3 && < 5 => 2, _ when b => 3, _ => 4 };", "case case guard"),
    ("dart", "if (a case (1 || 2) when b) {} a ??= b ?? c?.d;", "?? ??= guard if"),
    ("dart", "g([for (a in b) if (c) d], a && b && c, '${a || b}');", "&& && for if ||"),
]


@pytest.mark.parametrize(("extension", "body", "expected"), CASES)
def test_decisions(extension, body, expected):
    source = (FRAMES[extension] % body).encode()
    facts = parse_source(f"a.{extension}", source)
    (row,) = facts.functions
    assert sorted(label.replace(" ", "-") for _, label in row.decisions) == expected.split()
    assert not facts.approximate
    assert parse_source(f"a.{extension}", source, outline=True).functions[0].decisions == row.decisions


def test_a_decision_is_on_the_line_of_its_operator():
    (row,) = parse_source("a.py", b"def f():\n    if (a\n        or b):\n        pass\n").functions
    assert row.decisions == ((2, "if"), (3, "or"))


def test_a_long_chain_needs_no_recursion():
    (row,) = parse_source("a.js", b"function f() { return " + b" &&\n".join([b"a"] * 5000) + b" }").functions
    assert row.cc == 5000
