"""`sc_compile.py FILE...` compiles each file as `compileall` would, but writes only its errors, one JSON line each."""

import gc
import json
import sys
import warnings


def compiles(file: str) -> bool:
    try:
        with open(file, "rb") as source:
            compile(source.read(), file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        print(json.dumps({"file": file, "line": getattr(error, "lineno", None) or 1, "message": message}))
        return False
    return True


if __name__ == "__main__":
    gc.disable()
    warnings.simplefilter("ignore")
    failed = [file for file in sys.argv[1:] if not compiles(file)]
    sys.exit(1 if failed else 0)
