import copy
import pickle
import threading
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp

KINDS = [mp.ArrayStack, mp.CircularQueue]
items = st.integers(-(2**63), 2**63 - 1)
operations = st.lists(st.none() | items, max_size=150)


@given(st.integers(1, 12), operations)
def test_the_stack_behaves_like_a_list(capacity, steps):
    stack, model = mp.ArrayStack(capacity), []
    for item in steps:
        if item is not None:
            stack.push(item)
            model.append(item)
        elif model:
            assert stack.top() == stack.pop() == model.pop()
        assert (len(stack), list(stack)) == (len(model), model)


@given(st.integers(1, 12), operations)
def test_the_queue_behaves_like_a_deque(capacity, steps):
    queue, model = mp.CircularQueue(capacity), deque()
    for item in steps:
        if item is not None:
            queue.push(item)
            model.append(item)
        elif model:
            assert queue.back() == model[-1]
            assert queue.front() == queue.pop() == model.popleft()
        assert (len(queue), list(queue)) == (len(model), list(model))


@pytest.mark.parametrize(("before", "after", "capacity"), [(1, 10, 10), (10, 12, 40)])
def test_the_queue_wraps_and_grows_while_wrapped(before, after, capacity):
    queue = mp.CircularQueue(10)
    for item in range(before):
        queue.push(item)
    assert queue.pop() == 0
    for item in range(before, before + after):
        queue.push(item)
    assert queue.capacity == capacity
    assert [queue.pop() for _ in range(len(queue))] == list(range(1, before + after))


@pytest.mark.parametrize(
    "duplicate",
    [mp.CircularQueue.copy, copy.copy, copy.deepcopy, lambda q: pickle.loads(pickle.dumps(q))],
)
def test_a_copy_of_a_wrapped_queue_is_independent(duplicate):
    queue = mp.CircularQueue(4)
    for item in range(6):
        queue.push(item)
        if item < 3:
            queue.pop()
    twin = duplicate(queue)
    twin.push(9)
    assert (repr(queue), repr(twin)) == ("CircularQueue([3, 4, 5])", "CircularQueue([3, 4, 5, 9])")


@pytest.mark.parametrize(
    ("kind", "method"),
    [(mp.ArrayStack, "pop"), (mp.ArrayStack, "top")]
    + [(mp.CircularQueue, name) for name in ("pop", "front", "back")],
)
def test_reading_an_empty_container_raises(kind, method):
    assert issubclass(mp.EmptyError, IndexError)
    with pytest.raises(mp.EmptyError):
        getattr(kind(), method)()


@pytest.mark.parametrize("kind", KINDS)
def test_bad_items_and_capacities(kind):
    for item in 2**63, 1.5, "1", None:
        with pytest.raises(mp.MazeError, match="64-bit integers"):
            kind().push(item)
    with pytest.raises(mp.MazeError, match="at least 1"):
        kind(0)
    with pytest.raises(MemoryError):
        kind(2**62)


@pytest.mark.parametrize("kind", KINDS)
def test_threads_lose_no_items(kind):
    container, taken = kind(1), []

    def work(first):
        for item in range(first, first + 5000):
            container.push(item)
            if item % 2:
                taken.append(container.pop())

    threads = [threading.Thread(target=work, args=(5000 * i,)) for i in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(taken + list(container)) == list(range(20000))
