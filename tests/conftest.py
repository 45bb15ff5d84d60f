import os

import pytest
from hypothesis import settings

from support import Tree, environment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
os.environ["DOCKER_HOST"] = environment()["DOCKER_HOST"]  # for tests that run sc in this process


@pytest.fixture
def tree(tmp_path):
    return Tree(tmp_path / "a project")
