"""A few functions in each language, with every construct that is mutated."""

SAMPLES = {
    "a.py": """def f(a, b, xs):
    if a < b and not xs or a is not None:
        a += 1
    elif ready(a):
        return True
    while xs:
        xs = [x * 2 for x in xs if x]
    return a if b else g(lambda y: y - 1, f"{a + b}")
""",
    "a.js": """function f(a, b) {
  if (a < b && !b) { a += 1; } else if (ready(a)) { return true; }
  for (let i = 0; i <= a; i++) { while (b) b = b ?? a % 2; }
  return a ? g(a) : b;
}
const h = (x) => g(x);
const k = (x) => x.name;
""",
    "a.ts": """function f<T>(a: number, b: Array<T>): string {
  if (a !== b.length || !b) { a -= 1; } else if (ready(a)) { return "x"; }
  return g<T>(a!);
}
""",
    "a.tsx": """function F(p: P) {
  if (p.hidden) { return null; }
  return <a href={p.a + 1}>{p.b && <b/>}</a>;
}
""",
    "a.vue": """<template><p>x</p></template>
<script lang="ts">
function f(a: number) {
  if (a > 1) { return g(a); }
  return 0;
}
</script>
""",
    "a.html": """<p>x</p><script>function f(a) { if (a > 1) { return g(a); } }</script>
""",
    "a.go": """package a
func f(a int, b bool, p *int) (int, error) {
	if a < 1 && !b { a += *p } else if b { return 0, g() }
	for i := 0; i <= a; i++ { a = a * 2 }
	if v, ok := m[a]; ok { return v, nil }
	return a, nil
}
func h(a int) bool { return g(a) }
""",
    "a.rs": """fn f(mut a: i32, b: bool, p: &i32) -> i32 {
    if a < 1 && !b { a += *p; } else if b { return 3; }
    if let Some(x) = g(a) { a = a * x; }
    while ready(a) { a -= 1; }
    if a as u8 == 1 { a = 2; }
    g(a)
}
fn h(a: i32) -> bool { g(a) }
""",
    "A.java": """class A { int f(int a, boolean b, List<String> s) {
    if (a < 1 && !b) { a += 1; } else if (b) { return 3; }
    for (int i = 0; i <= a; i++) { a = b ? a * 2 : 1; }
    if (o instanceof String t) { return t.length(); }
    return g(a);
  }
  String h(int a) { return "x" + a; } }
""",
    "A.cs": """class A { int F(int a, bool b, string s) {
    if (a < 1 && !b) { a += 1; } else if (b) { return 3; }
    for (int i = 0; i <= a; i++) { a = b ? a * 2 : s!.Length; }
    return G(a);
  }
  bool H(int a) => G(a); }
""",
    "a.php": """<?php function f($a, $b) {
    if ($a < 1 && !$b) { $a += 1; } elseif ($b) { return 3; }
    for ($i = 0; $i <= $a; $i++) { $a = $b ? $a * 2 : $a . "x"; }
    return g($a) and $b;
}
""",
    "a.c": """int f(int a, int *p) {
    if (a < 1 && !p) { a += *p; } else if (p) { return 3; }
    for (int i = 0; i <= a; i++) { a = p ? a * 2 : -a; }
    return g(a);
}
""",
    "a.cpp": """std::vector<int> f(int a, bool b) {
    if (a < 1 and not b) { a += 1; } else if (auto x = g()) { std::cout << x; }
    while (b) { a = b ? a * 2 : --a; }
    return g<int>(a);
}
""",
    "a.sh": """f() {
  if [ "$1" -lt 2 ] && [[ $2 == a* ]]; then echo a; elif ready "$1"; then return 3; fi
  if (( $1 > 2 )); then x=$(( $1 * 2 + 1 )); fi
  while ! ready; do (( n++ )); done
  if [ -z "$1" ]; then return 0; fi
  [ -f "$1" ] || return 1
}
""",
    "a.rb": """def f(a, b)
  if a < 1 && !b then a += 1 elsif b then return 3 end
  return g(a) unless b
  a = b ? a * 2 : 1 while ready?(a)
  puts a if list.include? a
  g(a)
end
def h?(a) = g(a)
""",
    "a.kt": """fun f(a: Int, b: Boolean): Int {
    if (a < 1 && !b) { n += 1 } else if (b) { return 3 }
    while (ready(a)) { n++ }
    if (a == 2 || a in xs) return a * 2
    return g(a!!)
}
fun h(a: Int): Boolean = g(a)
fun k(a: Int): Boolean { return g(a) }
""",
    "a.swift": """func f(a: Int, b: Bool) -> Int {
    if a < 1 && !b { n += 1 } else if b { return 3 }
    guard let x = g(a) else { return 0 }
    while ready(a) { n = b ? n * 2 : 1 }
    if a == 2 { return a + 1 }
    return g(a!)
}
""",
    "a.scala": """object A { def f(a: Int, b: Boolean): Int = {
    if (a < 1 && !b) { n += 1 } else if (b) { return 3 }
    while (ready(a)) { n = n * 2 }
    g(a)
  }
  def h(a: Int): Boolean = g(a) }
""",
    "a.dart": """int f(int a, bool b) {
  if (a < 1 && !b) { a += 1; } else if (b) { return 3; }
  while (ready(a)) { a = b ? a * 2 : 1; a++; }
  if (a == 2 || a is String) return a - 1;
  return g(a!);
}
bool h(int a) => g(a);
""",
}
