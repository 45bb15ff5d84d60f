import pytest
from hypothesis import settings

from support import Tree

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def tree(tmp_path):
    return Tree(tmp_path / "a project")
