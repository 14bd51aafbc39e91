from array import array

from hypothesis import example, given
from hypothesis import strategies as st


@given(st.lists(st.integers(0, 2**32 - 1)))
@example([10**power + step for power in range(10) for step in (-1, 0, 1)] + [2**32 - 1] * 50)
def test_numbers_are_written_as_json_has_them(engine, numbers):
    assert f"[{engine.write_decimals(array('I', numbers).tobytes())}]" == str(numbers)
