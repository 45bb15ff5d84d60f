from compiled_projects import CSHARP_PROJECT
from support import braces_function

TOOLS = ["dotnet"]
MEASURED = False
CLEAN = CSHARP_PROJECT | {
    "Calc.cs": f"public class Calc {{\n{braces_function('public int tested(int x)', 3)}}}\n",
    "Second.cs": "public class Second { }\n",
    "analyzer.toml": "[engines]\nlint = false\n",  # it is slow, and has a test of its own
}
BROKEN = {"Second.cs": "public class Second {\n    int a = nope;\n}\n"}
BROKEN_LINE = 2
FAILING = None
RISKY = {"Second.cs": f"public class Second {{\n{braces_function('public int untested(int x)', 7)}}}\n"}
