from support import braces_function

TOOLS = ["cmake", "ctest", "cc", "gcov"]
CLEAN = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.20)
project(demo C)
add_library(calc src/calc.c src/second.c)
enable_testing()
foreach(name calc other)
  add_executable(${name}_test tests/${name}_test.c)
  target_link_libraries(${name}_test calc)
  add_test(NAME ${name} COMMAND ${name}_test)
endforeach()
""",
    "src/calc.c": braces_function("int tested(int x)", 3),
    "src/second.c": "int limit = 1;\n",
    "tests/calc_test.c": "int tested(int);\nint main(void) { return tested(0) + tested(1) + tested(2) != 20; }\n",
    "tests/other_test.c": "int main(void) { return 0; }\n",
}
BROKEN = {"src/second.c": "int limit = 1;\nint broken = nope;\n"}
BROKEN_LINE = 2
FAILING = {"tests/other_test.c": "int main(void) { return 1; }\n"}
RISKY = {"src/second.c": braces_function("int untested(int x)", 7)}
