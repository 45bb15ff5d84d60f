"""Files from the repository's root that a wheel carries under `scorecard/shipped`."""

from pathlib import Path

SKILL = "integrations/claude-code/skills/scorecard/SKILL.md"
NAMES = ("analyzer.toml.example", "docker/Dockerfile", "docker/Dockerfile.ci", "docker/install-toolchains", SKILL)


def read(name: str) -> bytes:
    package = Path(__file__).parent
    checkout = package.parent.parent
    return ((package / "shipped" if (package / "shipped").is_dir() else checkout) / name).read_bytes()
