from hypothesis import given
from hypothesis import strategies as st

from scorecard.engines.lineage import Identity, pair_rows

ROWS = st.lists(st.builds(Identity, st.sampled_from("ab"), st.sampled_from("fg"), st.sampled_from("123")), max_size=8)


@given(ROWS, st.randoms())
def test_reordering_pairs_every_row_with_its_twin(rows, random):
    shuffled = random.sample(rows, len(rows))
    pairs = pair_rows(rows, shuffled)
    assert [rows[pairs[index]] for index in range(len(rows))] == shuffled
    assert len(set(pairs.values())) == len(rows)


def test_a_copy_is_new_and_the_original_is_not():
    original = Identity("b.py", "f", "1")
    assert pair_rows([original], [Identity("a.py", "f", "1"), original]) == {1: 0}


def test_a_copy_is_new_even_when_the_original_was_edited():
    assert len(pair_rows([Identity("b.py", "f", "1")], [Identity("a.py", "f", "1"), Identity("b.py", "f", "2")])) == 1


def test_an_edited_namesake_pairs_with_the_one_that_changed():
    before = [Identity("a", "f", "1"), Identity("a", "f", "2")]
    assert pair_rows(before, [Identity("a", "f", "3"), Identity("a", "f", "1")]) == {0: 1, 1: 0}
