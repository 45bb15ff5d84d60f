from support import braces_function

TOOLS = ("go",)
_TEST = 'package demo\n\nimport "testing"\n\nfunc Test{}(t *testing.T) {{\n\tif {} {{\n\t\tt.Fail()\n\t}}\n}}\n'
CLEAN = {
    "go.mod": "module example.com/demo\n\ngo 1.21\n",
    "a.go": "package demo\n\n" + braces_function("func tested(x int) int", 2),
    "b.go": "package demo\n",
    "a_test.go": _TEST.format("Both", "tested(0)+tested(1) != 9"),
}
BROKEN = {"b.go": "package demo\n\nvar x int = nope\n"}
BROKEN_LINE = 3
FAILING = {"b_test.go": _TEST.format("Wrong", "tested(0) != 0")}
RISKY = {"b.go": "package demo\n\n" + braces_function("func untested(x int) int", 7)}
