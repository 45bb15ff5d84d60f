import re
import runpy

from support import REPOSITORY


def test_the_reference_pages_are_in_step_with_the_code():
    pages = runpy.run_path(str(REPOSITORY / "scripts/reference.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Run: .venv/bin/python scripts/reference.py"


def test_links_lead_somewhere_and_every_page_is_linked():
    pages = [REPOSITORY / "README.md", *(REPOSITORY / "docs").rglob("*.md")]
    prose = {page: re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8")) for page in pages}
    targets = {
        (page.parent / link).resolve() for page in pages for link in re.findall(r"\]\(([^):#]+)[)#]", prose[page])
    }
    assert [target for target in targets if not target.exists()] == []
    assert [page for page in pages[1:] if page.resolve() not in targets] == []
