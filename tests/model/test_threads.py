"""Networks that change each other from several threads."""

import threading

import pytest
from model.test_snapshots import PATIENCE, Sums

from mastermind_nb.model.network import STEP


def at_once(*changes):
    """The errors of these changes, each made on a thread of its own."""
    errors = []

    def make(change):
        try:
            change()
        except ValueError as error:
            errors.append(error)

    threads = [threading.Thread(target=make, args=(change,), daemon=True) for change in changes]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(PATIENCE)
        assert not thread.is_alive()
    return errors


def meeting(nets, then):
    """Change `a` in each network. Once all are under way, each one's observer does `then`."""
    barrier = threading.Barrier(len(nets), timeout=PATIENCE)
    for index, net in enumerate(nets):
        net.observe(lambda _, index=index: (barrier.wait(), then(index)), "a")
    return at_once(*(lambda net=net: setattr(net, "a", 5) for net in nets))


@pytest.mark.parametrize("size", [2, 3])
def test_in_a_ring_of_observers_one_write_is_refused_and_the_rest_stand(size):
    nets = [Sums() for _ in range(size)]
    (error,) = meeting(nets, lambda index: setattr(nets[index - 1], "b", 7))
    assert "waiting for this one" in str(error)
    assert sorted(net.total for net in nets) == [7] + [12] * (size - 1)
    assert at_once(*(lambda net=net: setattr(net, "b", 0) for net in nets)) == []


def test_observers_that_start_to_observe_each_other_do_not_hang():
    nets = [Sums(), Sums()]
    assert len(meeting(nets, lambda index: nets[index - 1].observe(print, "total"))) == 1


def test_a_chain_waits_its_turn_and_strangers_do_not_wait():
    nets, shared = [Sums(), Sums(), Sums()], Sums()
    assert meeting(nets, lambda index: setattr(shared, "ab"[index % 2], 7)) == []
    assert shared.total == 14


def test_views_hear_of_a_change_although_a_follower_could_not():
    nets, sources, steps = [Sums(), Sums()], [Sums(), Sums()], []
    for net, source in zip(nets, sources, strict=True):
        net.define("far", lambda source=source: source.b)
        assert net.far == 2
        source.observe(steps.append, type=STEP)
    assert len(meeting(nets, lambda index: setattr(sources[index - 1], "b", 7))) == 1
    assert ([net.far for net in nets], len(steps)) == ([7, 7], 2)
