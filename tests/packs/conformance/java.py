from compiled_projects import java_class, java_test, pom

TOOLS = ["mvn", "javac"]
CLEAN = (
    {"pom.xml": pom(), ".gitignore": "target\n"}
    | java_class("Calc", tested=3)
    | java_class("Second")
    | java_test("CalcTest", "assertEquals(20, Calc.tested(0) + Calc.tested(1) + Calc.tested(2));")
)
BROKEN = {"src/main/java/demo/Second.java": "package demo;\nclass Second { int a = nope; }\n"}
BROKEN_LINE = 2
FAILING = java_test("BadTest", "assertEquals(3, 1 + 1);")
RISKY = java_class("Second", untested=7)
