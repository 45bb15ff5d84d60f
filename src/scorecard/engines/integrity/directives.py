"""Tells which comments and annotations silence a check. Runs on an agent's every edit, so imports only `re`."""

import re

# Tools read a directive only where a comment starts, so prose that mentions one is not one.
_OPENS = r"(?:^|#|//|/\*|<!--)[\s*/!#]*"
_IN_COMMENTS = (
    # coverage
    r"(?i:pragma[:\s]\s*no\s*(?:cover|branch|mutate))", r"(?:istanbul|[cv]8)\s+ignore(?!\s+stop)",
    r"node:coverage\s+(?:disable|ignore)", r"(?:LCOV|GCOVR?)_EXCL_(?!STOP|BR_STOP)\w+",
    r"@codeCoverageIgnore(?!End)\w*", r"coverage:ignore(?!-end)[\w-]*", r":nocov:", r"simplecov:disable",
    # mutation
    r"Stryker\s+disable", r"@infection-ignore-all",
    # lint
    r"(?:(?:ruff|flake8):\s*)?(?i:noqa)\b", r"(?:pylint|ruff):\s*(?:disable[\w-]*|skip-file|ignore)",
    r"(?:es|ox)lint-disable[\w-]*", r"eslint(?=\s+[\w@/-]+\s*:\s*\W?(?:off|0))", r"biome-ignore(?!-end)[\w-]*",
    r"deno-lint-ignore[\w-]*", r"(?:tslint|rubocop|swiftlint|standard):\s*(?:disable|todo)[\w:-]*", r"nolint\b",
    r"lint:(?:file-)?ignore", r"NOLINT(?!END)\w*", r"cppcheck-suppress(?!-end)[\w-]*", r"shellcheck\s+disable",
    r"@?phpcs:(?:ignore\w*|disable)", r"@codingStandardsIgnore(?!End)\w*", r"ignore(?:_for_file)?(?=:\s*[a-z]+_\w+)",
    r"NOSONAR", r"NOPMD", r"CHECKSTYLE:\s*OFF", r"scalafix:(?:off|ok)", r"ktlint-disable", r"ReSharper\s+disable",
    # types
    r"(?:type|pyright|ty):\s*ignore\b", r"mypy:\s*(?:ignore-errors|disable-error-code)",
    r"@ts-(?:ignore|nocheck|expect-error)", r"@phpstan-ignore[\w-]*", r"@psalm-suppress",
    # security
    r"nosec\b", r"nosemgrep\b", r"gitleaks:allow",
)  # fmt: skip
_ANNOTATIONS = (
    r"#!?\[(?:cfg_attr\(.*,\s*)?(?:allow|expect|coverage(?=\(off)|mutants::skip)\b",
    r"@(?:file:)?(?:\w+\.)*(?:Suppress(?:Warnings|FBWarnings|Lint)?|nowarn|Generated)\b",
    r"(?:\w+\.)*(?:(?:Unconditional)?SuppressMessage|ExcludeFrom(?:Code)?Coverage|CodeCoverageIgnore)(?=\s*\(|$)",
    r"#\s*pragma\s+(?:warning\s*\(?\s*(?:disable|suppress)|\w+\s+diagnostic\s+ignored)",
)
_DIRECTIVE = re.compile(
    rf"(?m)(?:{_OPENS}({'|'.join(_IN_COMMENTS)})|\A({'|'.join(_ANNOTATIONS)})|\b(sc:(?:ignore|allow|no-mutate))(?![\w-]))"
)
_RULE = r"\"?[\w@][\w@/.:-]*\"?"
_RULES = re.compile(rf"[ :=\[({{]*({_RULE}(?:\s*,\s*{_RULE})*)?")


def suppressions(comment: str) -> list[tuple[str, list[str]]]:
    """Each directive in one comment or annotation, given with its markers, and the rules that it names."""
    found = []
    for match in _DIRECTIVE.finditer(comment):
        listed = _RULES.match(comment, match.end())
        rules = re.findall(_RULE, listed[1] or "") if listed else []
        found.append((" ".join(match[match.lastindex or 0].split()), rules))
    return found
