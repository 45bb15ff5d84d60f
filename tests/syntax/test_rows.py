"""What makes a row. A line of a sample that ends in `=> SYMBOL CC` starts one; `-` marks it as not public."""

import re

import pytest

from scorecard.syntax import parse_source

SAMPLES = {
    "a.py": """
pick = lambda a: a or 1  # => pick 2
class Box:
    @decorate(a or b)
    def __init__(self):  # => Box.__init__ 1
        def inner(): return a and b  # => -Box.__init__.inner 2
    def _hidden(self): ...  # => -Box._hidden 1
""",
    "a.js": """
class Box {
  static { a && b }  // => Box.static 2
  #hidden() {}  // => -Box.#hidden 1
  open = () => {}  // => Box.open 1
  get size() {}  // => Box.size 1
}
const Other = class { m() {} }  // => Other.m 1
exports.run = function () {  // => run 1
  list.map(() => a || b)  // => -run.<anonymous> 2
}
const table = { "a-b": (() => {}) }  // => a-b 1
const alias = function* real() {}  // => real 1
list[0] = () => {}  // => <anonymous> 1
""",
    "a.ts": """
interface Shape { area(): number }
function over(a: string): void;
abstract class Box {
  abstract area(): number;
  @trace
  private shut() {}  // => -Box.shut 1
  protected open = () => {}  // => -Box.open 1
}
const typed = (() => {}) as Handler  // => typed 1
""",
    "a.rs": """
trait Shape {
    fn area(&self);
    fn name(&self) {}  // => Shape::name 1
}
impl<T> Shape for &a::Box<T> {
    #[inline]
    fn area(&self) { let f = || a || b; }  // => Box::area 2
}
mod inner { pub(crate) fn shared() {} }  // => -shared 1
static HOOK: fn() = || {};  // => -HOOK 1
""",
    "a.go": """
package p
func asm()
func (b *Box[T]) Open() {}  // => Box.Open 1
func (Box) shut() {}  // => -Box.shut 1
var Hook = func() {}  // => Hook 1
var table = T{Run: func() {}}  // => Run 1
""",
    "A.java": """
record Box(int a) {
    public Box { }  // => Box.Box 1
    static { if (a) b(); }  // => -Box.static 2
    { }  // => -Box.<initializer> 1
    @Override
    public void open() { { } }  // => Box.open 1
    private class Lid { public void lift() {} }  // => -Box.Lid.lift 1
}
interface Shape { int area(); default void draw() {} }  // => Shape.draw 1
enum Size { BIG { public void grow() {} } }  // => Size.BIG.grow 1
""",
    "a.cs": """
namespace N;
class Box {
    public int Auto { get; set; }
    public int Size {
        [Pure]
        get { return a ?? b; }  // => Box.Size.get 2
        private set => a = value;  // => -Box.Size.set 1
    }
    public int this[int i] => 1;  // => Box.this 1
    ~Box() {}  // => -Box.~Box 1
    public static implicit operator int(Box b) => 1;  // => Box.operator int 1
    void IShape.Draw() {}  // => Box.Draw 1
    Action hook = delegate { };  // => -Box.hook 1
#if SPAN
    public void Fill(Span<int> a)  // => Box.Fill 2
#else
    public void Fill(int[] a)
#endif
    { if (a) b(); }
}
""",
    "a.php": """<?php
trait Box {
    abstract function area();
    private function shut() { return fn() => $a ?? 1; }  // => -Box::shut 2
    public int $size { get => 1; }  // => Box::$size::get 1
}
$table = ['run' => function () {}];  // => run 1
""",
    "a.c": """
API int CALL open(char FAR *name) { return 0; }  // => open 1
static RESULT
shut(void) {  // => -shut 2
    for_each(item, list) { if (item) g(); }
}
int old(a) int a; { return a; }  // => old 1
int (*pick(void))(int) { return 0; }  // => pick 1
""",
    "a.h": """
#include "b.h"
BEGIN_NAMESPACE
BEGIN_EXPORT
class API Box : public Base {
    Q_OBJECT
    void shut() {}  // => -Box::shut 1
public:
    Box(const Box &) = delete;
    CONSTEXPR Box(int a) : a_(a) {}  // => Box::Box 1
    API ~Box() NOEXCEPT {}  // => Box::~Box 1
    operator bool() const { return a; }  // => Box::operator bool 1
    int operator()(int) { return 1; }  // => Box::operator() 1
    template <typename T, ENABLE_IF(!a && b)>
    void fill(T) {}  // => Box::fill 1
};
template <class T> bool Bag<T>::operator<(int) { return 1; }  // => Bag::operator< 1
void guarded() try { } catch (...) { }  // => guarded 2
""",
    "a.rb": """
list.each { |a| b if a }
module Shop
  class Box
    def empty; end  # => Shop.Box.empty 1
    private def shut = a || b  # => -Shop.Box.shut 2
    private
    def size=(a) end  # => -Shop.Box.size= 1
    def self.build() -> { a && b } end  # => Shop.Box.build 2
  end
end
TABLE = { run: -> { 1 } }  # => run 1
""",
    "a.kt": """
class Box
private constructor(
  val a: Int,
) {
  init { a ?: b }  // => Box.init 2
  var size: Int
    get() = 1  // => Box.size.get 1
    private set(value) { }  // => -Box.size.set 1
  val hook = fun() = 1  // => Box.hook 1
  companion object {
    internal fun `make one`() { }  // => -Box.make one 1
  }
}
""",
    "a.swift": """
extension Box {
  var size: Int {
    get { a ?? b }  // => Box.size.get 2
    set { }  // => Box.size.set 1
  }
  private var count = 1 {
    didSet { }  // => -Box.count.didSet 1
  }
  subscript(i: Int) -> Int { 1 }  // => Box.subscript 1
  deinit { }  // => Box.deinit 1
  func open() throws(Jam) { }  // => Box.open 1
}
""",
    "a.scala": """
trait Box {
  def area: Int
  private[shop] def shut() = a.map(b => b || c)  // => -Box.shut 2
  val partial: PF = { case 1 => 2 }  // => Box.partial 2
  val plain = a match { case 1 => 2 }
}
""",
    "a.dart": """
library;
class Box {
  Box(this.a);
  factory Box.empty() => Box(0);  // => Box.empty 1
  @override
  set size(int a) {}  // => Box.size 1
  void _shut() {}  // => -Box._shut 1
}
extension Lid on Box { int lift() => 1; }  // => Lid.lift 1
""",
    "a.sh": """#!/bin/sh # => <top-level> 2
run() ( a || b )  # => run 2
[ -n "$1" ] && run
""",
    "plain.sh": """
run() { a || b; }  # => run 2
run
""",
    "a.html": """
<!-- <script>function gone() {}</script> -->
<a onclick="(() => a || b)()" title="<script>function no() {}</script>">é</a>
<script type="application/json">{"a": 1}</script>
<script type="text/template">function markup() {}</script>
<script>// the next script is not part of this comment</script><script>function one() {}  // => one 1
</script>
<SCRIPT type=module>
  const two = () => a ?? b  // => two 2
</SCRIPT>
""",
    "a.vue": """
<template><b v-if="a && b" @click="() => c" /></template>
<script setup lang="ts" generic="T extends Array<string>">
function open(a: T): void {}  // => open 1
</script>
""",
}
MARK = re.compile(r"(?:#|//) => (-?)(.+) (\d+)$")


@pytest.mark.parametrize("path", SAMPLES)
def test_rows(path):
    marks = [(number, MARK.search(line)) for number, line in enumerate(SAMPLES[path].split("\n"), 1)]
    facts = parse_source(path, SAMPLES[path].encode())
    assert [(row.start_line, row.symbol, row.cc, row.public) for row in facts.functions] == [
        (number, mark[2], int(mark[3]), not mark[1]) for number, mark in marks if mark
    ]


@pytest.mark.parametrize("path", SAMPLES)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_how_a_file_was_saved_changes_nothing(path, encoding, line_end):
    saved = SAMPLES[path].replace("\n", line_end).encode(encoding)
    assert parse_source(path, saved) == parse_source(path, SAMPLES[path].encode())


@pytest.mark.parametrize("path", SAMPLES)
def test_a_file_cut_off_anywhere_still_gives_sound_rows(path):
    source = SAMPLES[path].encode()
    for length in range(0, len(source), 3):
        for row in parse_source(path, source[:length], want={"comments"}).functions:
            assert row.start <= row.body_start <= row.end and row.start_line <= row.end_line


def test_an_indented_scala_body_ends_at_its_last_token():
    source = b"object A {\n  def a =\n    f(1)\n\n  // b\n  def b =\n    if c then\n      2\n\n  def d = 1\n}\n"
    assert [row.end_line for row in parse_source("a.scala", source).functions] == [3, 8, 10]
