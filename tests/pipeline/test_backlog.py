from itertools import count

from solvers.pipeline.backlog import Backlog, InOrder
from solvers.pipeline.discovery import Source


def backlog_of(names):
    return Backlog(Source(str(name), f"/{name}") for name in names)


def test_chunks_grow_to_a_tenth_of_a_second_and_only_as_much_is_read_ahead():
    numbers, sizes = count(), []
    backlog = backlog_of(numbers)
    for _ in range(5):
        sizes.append(len(backlog.take(workers=2)))
        backlog.pace.learn(sizes[-1], sizes[-1] / 2048)
    assert sizes == [1, 10, 100, 204, 204]
    assert next(numbers) <= sum(sizes) + 2 * 204
    backlog.pace.learn(3, 0.1)
    assert len(backlog.take(workers=2)) == 3


def test_the_last_files_are_shared_between_the_workers():
    backlog = backlog_of(range(10))
    backlog.pace.learn(64, 0.1)
    assert len(backlog.take(workers=2)) == 5


def test_a_lost_file_goes_alone():
    backlog = backlog_of(range(5))
    backlog.pace.learn(64, 0.1)
    files = backlog.take(workers=1)
    files[2].losses = 1
    backlog.put_back(files)
    assert [[file.number for file in backlog.take(workers=1)] for _ in range(3)] == [[0, 1], [2], [3, 4]]


def test_a_new_version_waits_for_the_old():
    backlog = backlog_of("aa")
    [old] = backlog.take(workers=1)
    assert backlog.take(workers=1) == []
    assert backlog.has_changed(old)
    backlog.finish(old)
    [new] = backlog.take(workers=1)
    assert (new.number, backlog.has_changed(new), backlog.is_done()) == (1, False, False)
    backlog.finish(new)
    assert backlog.is_done()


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
