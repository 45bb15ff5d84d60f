"""Sends events to `sc hook`."""

import json

from support import commands, py_function

STRICT = {"SC_STRICTNESS": "strict"}
FRESH = {"src/new.py": py_function("fresh", 12)}


def quick_project(settings="", **lines):
    """No tool runs and nothing is covered, so a function fails from complexity 6 on."""
    return commands(settings, **({"test": "true"} | lines)) | {"src/app.py": py_function("simple", 2)}


def payload(tree, name, **fields):
    return json.dumps({"session_id": "one", "cwd": str(tree.path), "hook_event_name": name, **fields})


def hook(tree, name, env=None, **fields):
    return tree.sc("hook", stdin=payload(tree, name, **fields), **(env or {}))


def begin(tree, env=None, source="startup", **fields):
    run = hook(tree, "SessionStart", env, source=source, **fields)
    assert run.code == 0, run.err
    return context(run)


def stop(tree, env=STRICT, again=False, **fields):
    return hook(tree, "Stop", env, stop_hook_active=again, **fields)


def context(run):
    return run.card["hookSpecificOutput"]["additionalContext"] if run.out else ""


def is_silent(run):
    assert (run.code, run.out, run.err) == (0, "", "")
    return True
