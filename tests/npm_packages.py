"""The npm packages that tests use, installed once into a cache outside the repository."""

import hashlib
import json
import os
import subprocess
from pathlib import Path

from filelock import FileLock

from support import unavailable

PINNED = {
    "@biomejs/biome": "2.6.12",
    "eslint": "9.39.5",
    "happy-dom": "21.0.4",
    "jest": "29.7.0",
    "mocha": "11.8.0",
    "tsx": "4.23.18",
    "typescript": "5.9.3",
    "vitest": "3.2.7",
}


def node_modules(packages=PINNED):
    manifest = json.dumps({"private": True, "dependencies": packages})
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "scorecard-tests" / hashlib.sha256(manifest.encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "ready").exists():
            (folder / "package.json").write_text(manifest)
            argv = ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts"]
            done = subprocess.run(argv, cwd=folder, capture_output=True, text=True)
            if done.returncode:
                unavailable(f"npm install failed: {done.stderr}")
            (folder / "ready").touch()
    return folder / "node_modules"
