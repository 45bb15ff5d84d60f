import shutil


def _function(name, cc):
    branches = "".join(f'  if [ "$1" = {i} ]; then\n    echo {i + 10}\n  fi\n' for i in range(cc - 1))
    return f"#!/bin/bash\n{name}() {{\n{branches}}}\n"


TOOLS = ("bats", "shellcheck")
MEASURED = bool(shutil.which("kcov"))
_TEST = '@test "zero" {{\n  source "$BATS_TEST_DIRNAME/../bin/a.sh"\n  [ "$(tested 0)" = {} ]\n}}\n'
CLEAN = {"bin/a.sh": _function("tested", 2), "bin/b.sh": "#!/bin/bash\n", "test/a.bats": _TEST.format(10)}
BROKEN = {"bin/b.sh": "#!/bin/bash\nif then\n"}
BROKEN_LINE = 2
FAILING = {"test/b.bats": _TEST.format(0)}
RISKY = {"bin/b.sh": _function("untested", 7)}
