from solvers.pipeline.ordering import InOrder


def test_an_item_waits_for_earlier_ones():
    items = InOrder(longest_hold=float("inf"))
    items.add(1, "b")
    items.add(3, "d")
    assert list(items.release()) == []
    items.add(0, "a")
    assert list(items.release()) == ["a", "b"]
    assert list(items.release(everything=True)) == ["d"]


def test_but_not_for_ever_and_the_late_one_is_not_lost():
    items = InOrder(longest_hold=0)
    items.add(1, "b")
    assert list(items.release()) == ["b"]
    items.add(0, "a")
    assert list(items.release()) == ["a"]
