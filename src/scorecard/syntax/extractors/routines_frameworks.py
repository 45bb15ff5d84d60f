"""How each language's test frameworks spell a test, a check and a skip.

The patterns are matched against code whose comments and string contents are blank.
"""

from msgspec import Struct
from msgspec.structs import replace

_NEVER = r"(?!)"


class Frameworks(Struct, frozen=True, kw_only=True):
    files: str = ""
    """Found in the name of a file whose tests are run."""
    heading: str = _NEVER
    """Found in a test function, from its first annotation to its body."""
    registration: str = _NEVER
    """Makes a test of the function in its group `name`."""
    block: str = _NEVER
    """Opens a test that is not a function. The group `open` is the bracket or keyword that holds its code."""
    check: str = _NEVER
    """Besides `CHECK`."""
    may_fail: str = _NEVER
    """Besides `MAY_FAIL`."""
    may_fail_comment: str = _NEVER
    expectation: str = _NEVER
    """A mock's, which checks the tests of a group when their set-up makes it."""
    vacuous: str = _NEVER
    """Besides `VACUOUS`."""
    skip: str = _NEVER
    """Besides `SKIP`."""
    skip_comment: str = _NEVER
    focus: str = _NEVER
    """Skips every other test."""


CHECK = (
    r"\b_*(?:\w+_)?(?:[aA]ssert|ASSERT)(?!ion|ed\b)\w*(?=\s*[(.!<:{\[])|\b(?:[eE]xpects?|[vV]erify)(?:[A-Z_]\w*)?\s*[(<{]"
    r"|\.[sS]hould(?:[A-Z_]\w*)?\b|\b\w*(?:[mM]atch|[cC]ompare)\w*[sS]napshot\w*\s*\(|(?<![\w.])fail\s*\("
    r"|\bexpect\s*\.(?:that|withMessage|soft|poll|element|fail)\("
)
"""An assertion in any language."""
MAY_FAIL = r"\b(?:throw|raise|panic|abort|[aA]pprovals|[sS]napshot|[gG]olden\w*)\b"
"""No assertion, yet a deliberate way for a test to fail."""
VACUOUS = (
    r"(?i)(?:\w+\.|\$this->)?(?:\w*assert(?:_?true|_?eq\w*|That)?!?|expect(?:_true)?|check|require|ok|(?:is)?true|equal)"
    r"[\s(]+(?:true|1)(?:\s*(?:,|==+)\s*(?:true|1|\".*\"))?\)?(?:\.\w+\((?:true|1)?\))?$"
    r"|(?:\w+\.|\$this->)*(?:(?:assert|expect)_?(?:eq|equals?|same|that)?!?|(?:are|strict)?equal)[ (]+"
    r"(?P<constant>\d+|\"[^\"]*\"|'[^']*')(?: ?(?:,|==+) ?|\)\.(?!not)\w+(?:\.\w+)?\()(?P=constant)\)?$"
    r"|[\w.]+[ (].*(?: or| \|\|) true\)?$"
)
"""A check that cannot fail, such as `assert True`."""
SKIP = (
    r"(?m:^)(?P<indent>[ \t]+)return;?(?=(?:[ \t\r]*\n)+(?P=indent)(?![\s}#]|(?:end|function|case|default|else)\b))"
    r"|\bif[ (]+(?:[tT]rue[):{\s]+return\b|[fF]alse\)? ?[:{])"
)
"""Code that keeps the rest of a test from running, in any language."""

_STRING = r'"\s*"'
_PARENS = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)"
_JUNIT_SKIP = r"@(?:\w+\.)*(?:Disabled\w*|Enabled(?:On|If|For|In)\w*|Ignore)\b|\benabled\s*=\s*false|\bassume\w*\s*\("
_JUNIT_TEST = r"@(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory|Theory|Property)\b"

_WITHOUT_MATCHER = r"(?:await )?(?:expect|assertThat)\((?:[^(),]|" + _PARENS + r")*\)$"

_JAVASCRIPT = Frameworks(
    may_fail_comment="@ts-expect-error",
    vacuous=_WITHOUT_MATCHER,
    block=r"(?<![\w.$])(?:[xf]?it|x?test|(?:it|test)\w*(?:Skip|If|Unless|Only)\w*|specify|t\.test|Deno\.test|QUnit\.test)"
    r"(?:\.(?:only|skip|todo|concurrent|serial|sequential|failing|fails|fixme)"
    rf"|\.(?:each|for|skipIf|runIf)(?:<[^()]*>)?(?:{_PARENS}|{_STRING}))*"
    rf"\s*(?P<open>\()(?=\s*(?:{_STRING}|[\w.]+\s*[,+]))(?!\s*{_STRING}\s*\))",
    check=r"\bt\.(?!test|log|end|plan|skip|todo|mock|before|after|teardown|diagnostic|context|comment|pass|timeout)\w+\("
    r"|(?<![\w.])(?:ok|(?:not|deep|strict|Deep|Strict)*[eE]qual|throws|rejects|doesNot\w+)\(|\bExpect<"
    r"|\bshould(?:\.\w+)*\(|\.must\.|\b(?:tap|test)\.(?:ok|notOk|\w*[eE]quals?|same|match|throws)\(",
    may_fail=r"\b(?:get|find)(?:All)?By[A-Z]|\bwaitFor|\bcy\.|\bdone\b|\breject\b|\bsatisfies\b|\bt\.plan|\(t[,)](?!\s*=>)",
    skip=r"\b(?:it|test|describe|suite|context|specify|this|t|ctx)(?:\.\w+)?\.(?:skip(?:If)?|runIf|todo|fixme|failing|fails)[(.]"
    r"|\b(?:it|test|describe)\w*Skip\w*\("
    r"|(?<![\w.])x(?:it|test|describe|context)\s*[(.]|\"\s*,\s*\{[^{}]*\b(?:skip|todo)\s*:(?!\s*false)",
    focus=r"\b(?:it|test|describe|suite|context|specify)(?:\.\w+)?\.only\b|(?<![\w.])f(?:it|describe)\s*\(\s*\"",
)
_C = Frameworks(
    heading=r"\b(?:void|int|bool)\s+(?:test_?\w+|\w+_test)\s*\(\s*(?:void\s*(?:\*\*\s*\w+\s*)?)?\)"
    r"|\bMunitResult\s+\w+\s*\([^(){};]*\)",
    registration=r"\b(?:RUN_TEST|cmocka_unit_test\w*)\s*\(\s*(?P<name>\w+)",
    block=r"\b(?:(?:TYPED_)?TEST(?:_[FP])?|(?:\w+_)?TEST_CASE\w*|SCENARIO|START_TEST|UTEST|Test)"
    rf"\s*{_PARENS}\s*(?P<open>\{{)",
    check=r"\b(?:\w+_)?(?:EXPECT|CHECK|REQUIRE|VERIFY|FAIL|ADD_FAILURE)\w*\s*\(|\bQ(?:COMPARE|VERIFY)\w*\(|\bBOOST_TEST\w*\(",
    may_fail=r"\bexit\s*\(|\breturn\s+(?!0\b|true\b|MUNIT_OK\b)[^\s;]|\bmunit_error"
    r"|\b(?:fail|err)\w*\s*(?:\+\+|\+?=)|\b[A-Z_]{4,}\(",
    skip=r"\b(?:GTEST_SKIP|TEST_IGNORE\w*|Q?SKIP|doctest::skip)\s*\(|\bDISABLED_\w+",
)

FRAMEWORKS = {
    "python": Frameworks(
        files=r"^test|_tests?\.py$",
        heading=r"(?s)\A(?!.*\bfixture\b).*\bdef test",
        check=r"\bassert\b|\b(?:raises|warns|deprecated_call|RaisesGroup)\s*\(|\b(?:pytest|self)\.fail\w*\(|\.fnmatch_lines\("
        r"|\b(?:ok_|eq_)\(|\bcheck\.\w+\(|\bjsonschema\.validate\(|\bvalidate\(instance=",
        may_fail=r"\bcheck\s*=\s*True|\bcheck_(?:call|output)\(|\braise_for_status\(|\bbenchmark\b|_regression\.|\bsuper\(\)\.test",
        skip=r"@(?:\w+\.)*(?:skip\w*|xfail|expectedFailure)\b|\b(?:pytestmark|marks)\s*=[^=]*?\.(?:skip|xfail)"
        r"|\bpytest\.(?:skip|xfail|importorskip)\(|\.skipTest\(|\braise (?:\w+\.)?SkipTest|\b__test__\s*=\s*False"
        r"|\bexcept AssertionError(?=:\s*pass\b)",
    ),
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT,
    "tsx": _JAVASCRIPT,
    "rust": Frameworks(
        heading=r"#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|wasm_bindgen_test)\b",
        check=r"#\[should_panic|\bexpect(?:_file)?!|\.(?:unwrap|expect)_err\(",
        may_fail=r"\.unwrap\(\)|\?\s*[;.)]|->\s*\w|\bunreachable!|\.(?:compile_fail|pass)\(|\b(?!e?print|dbg|vec|format)\w+!\s*[({]",
        skip=r"#\[(?:ignore|cfg_attr\(.*\bignore)\b|#!?\[cfg\((?:any\(\)|false|FALSE)\)",
    ),
    "go": Frameworks(
        files=r"_test\.go$",
        heading=r"\bfunc\s*(?:\([^()]*\)\s*)?Test(?!Main\b|[a-z])",
        block=rf"\b[ts]\.Run(?P<open>\()(?={_STRING},\s*func\b)",
        check=r"\b(?:t|tt|tb)\.(?:Error|Fatal|Fail)\w*\(|\brequire\.\w+\(|\.EXPECT\(\)|\bSo\("
        r"|\b(?:s|suite|is|c)\.(?:Require|(?:Not|No)?(?:Equal|Nil|Err|Empty|Contains)|True|False|Len|Check)\w*\(",
        may_fail=r"[(,]\s*(?:t|\w+\.T\(\))\s*[,)]|\bRun\([^,]*,\s*(?!func\b)\w|\blog\.(?:Fatal|Panic)|[{:]\s*t\s*[,}]"
        r"|\bvar _ \w|\bos\.Exit\(",
        skip=r"\b(?:t|tt|T\(\))\.Skip(?:f|Now)?\(",
        skip_comment=r"(?m)^//go:build ignore\b",
    ),
    "java": Frameworks(
        heading=rf"{_JUNIT_TEST}|\bpublic void test\w*\(\)",
        check=r"\bexpected(?:Exceptions)?\s*=[^;]*?\.class|\bassert\s|\.andExpect\w*\(|\bthen\w*\(.*\)\s*\.(?:is|has|contains)",
        vacuous=_WITHOUT_MATCHER,
        may_fail=r"\.then\(\)|\.check\(|\btimeout\s*=",
        skip=_JUNIT_SKIP,
    ),
    "kotlin": Frameworks(
        heading=rf"{_JUNIT_TEST}|@\[[^\]]*\bTest\b",
        block=rf"(?m:^)[ \t]*(?:x?(?:test|it|should)\s*{_PARENS}(?:\.config{_PARENS})?|{_STRING})\s*(?P<open>\{{)",
        check=r"\bexpected\s*=[^\n]*?::class|\b(?:should|must)[A-Z]\w*|\bshould\b|\bcoVerify\w*",
        vacuous=_WITHOUT_MATCHER,
        may_fail=r"\b(?:check|require|error)\w*\(|!!",
        skip=rf"{_JUNIT_SKIP}|@\[[^\]]*\b(?:Ignore|Disabled)\b|\bx(?:test|it|should|describe|context)\s*\(",
    ),
    "scala": Frameworks(
        heading=_JUNIT_TEST,
        block=rf"(?m:^)[ \t]*(?:(?:test|it|ignore|property)\s*{_PARENS}(?:\s*-)?|(?:(?:it|they)\s+\w+\s+)?{_STRING}"
        rf"(?:\s+\w+\s+{_STRING})?\s+(?:in|ignore))\s*(?P<open>\{{)",
        check=r"\b(?:should|must)\w*\b(?!\s*\")|\b(?:shouldBe|shouldEqual|mustBe|intercept)\b|==>|===",
        may_fail=r"\bforAll\b",
        skip=rf"{_JUNIT_SKIP}|\bignore\s*[({{]|\"\.ignore\b|\bpending\b(?=\s*[\n}}])",
        focus=r"\"\.only\b",
    ),
    "csharp": Frameworks(
        heading=r"[\[,]\s*(?:\w+\.)*(?:\w*Fact|\w*Theory|Test|TestCase\w*|(?:Data)?TestMethod)\s*[\](,]",
        check=r"\b\w+Assert\.|\bCheck\.That|\bExpected(?:Exception|Result)\b|\.(?:Received|DidNotReceive|Must\w*Happened)\w*\(",
        may_fail=r"\bEnsure\w+\(|\bBenchmarkRunner\.",
        skip=r"(?<=[(,])\s*(?:Skip|Ignore)\s*=(?!=)|[\[,]\s*(?:Ignore|Explicit)\s*[\](,]"
        r"|\bAssert\.(?:Ignore|Inconclusive|Skip\w*)\(",
    ),
    "php": Frameworks(
        files=r"(?i:test|spec|cest)",
        heading=r"(?<!private )(?<!protected )(?<!static )\bfunction\s+test(?!er\b|\(\$)"
        r"|#\[(?:[\w\\]*\\)?Test\]|@test\b",
        block=rf"(?<![\w>:$])(?:it|test)\s*(?P<open>\()(?=\s*{_STRING}\s*,)",
        check=r"(?:->|::)(?:fail|should\w+|throws)\(",
        may_fail=r"\baddToAssertionCount\(|\bparent::test",
        skip=r"\bmarkTest(?:Skipped|Incomplete)\(|\)\s*->(?:skip\w*|todo)\(",
        focus=r"\}\)\s*->only\(\)",
    ),
    "c": _C,
    "cpp": replace(_C, heading=r"\bvoid\s+(?:\w+::)?test_?\w+\s*\(\s*\)"),
    "bash": Frameworks(
        heading=r"\A\s*(?:@test\b|(?:function\s+)?test\w+)",
        check=r"(?m:^)[ \t]*(?:! +)?(?:\[\[? |\(\(|(?:test|assert\w*|refute\w*|diff|cmp|grep)\b|run +(?:-\d|!))"
        r"|\| *(?:grep|diff)\b",
        may_fail=r"\b(?:return|exit) +[1-9]|\b(?:false|fail|flunk|die)\b|(?m:^)[ \t]*! |(?:&&|\|\||;) *\[",
        skip=r"(?m:^|&&|\|\||then)[ \t]*skip\b",
    ),
    "ruby": Frameworks(
        heading=r"\Adef test_\w*+(?!\([^)])",
        block=r"(?m:^)[ \t]*(?:[xf]?(?:it|specify|example|scenario)|its|test|should)\b"
        r"(?:[ (][^\n]*?)??(?P<open>\bdo\b|(?<=[t)y]) *\{)",
        check=r"\b(?:assert|refute)(?:_\w+)?\b|\b(?:is_expected|flunk)\b|\.(?:must|wont)_\w+|\.must\b|\{\s*should\b"
        r"|\.(?:expects?|verify)\b|\bend\.(?:to|not_to|to_not)\b",
        expectation=r"\bexpect\w*\(.*\.(?:to|not_to|to_not) receive\b",
        vacuous=_WITHOUT_MATCHER,
        skip=r"(?m:^)[ \t]*(?:skip|pending|omit|x(?:it|specify|example|scenario|describe|context))\b(?!\s*[=.:])"
        r"|\b(?:it|describe|context)\b[^\n]*,\s*(?:(?:skip|pending):|:(?:skip|pending)\b)",
        focus=r"(?m:^)[ \t]*f(?:it|describe|context) +[\"A-Z]"
        r"|\b(?:it|describe|context)\b[^\n]*,\s*(?:focus: *true|:focus\b)",
    ),
    "dart": Frameworks(
        block=r"(?<![\w.])(?:test|testWidgets|blocTest(?:<[^()]*>)?)\s*(?P<open>\()(?=\s*\")",
        check=r"\b(?:expect|verify|errors):|(?<![\w.])check\(",
        skip=r"\bskip:\s*(?!\s|false|\d)|@Skip\(|\bmarkTestSkipped\(",
        focus=r"\bsolo:\s*true",
    ),
}
