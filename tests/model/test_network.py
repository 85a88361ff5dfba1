import pickle
import threading

import pytest
import traitlets

from mastermind_nb.model.network import FormulaError, Input, Network, derived


class Diamond(Network):
    top = Input()
    other = Input()

    @derived
    def left(top):
        return top + 1

    @derived
    def right(top):
        return top // 10

    @derived
    def bottom(left, right):
        return left, right

    def __init__(self):
        super().__init__({"top": 1, "other": 0})


@pytest.fixture
def net():
    return Diamond()


def record(net, names):
    seen = []
    net.observe(lambda change: seen.append((change.name, change.old, change.new)), names)
    return seen


def test_a_diamond_tells_its_observer_once_and_whole(net):
    seen = record(net, "bottom")
    net.top = 20
    assert seen == [("bottom", (2, 0), (21, 2))]


def test_an_observer_of_an_input_sees_derived_values_up_to_date(net):
    seen = []
    net.observe(lambda _: seen.append(net.bottom), "top")
    net.top = 20
    assert seen == [(21, 2)]


def test_an_unchanged_value_tells_no_one_and_stops_the_wave(net):
    calls = []
    net.define("below", lambda right: calls.append(right))
    seen = record(net, ["right", "below"])
    net.top = 2
    assert (seen, calls) == ([], [0])


def test_values_are_lazy_and_cached(net):
    calls = []
    net.define("double", lambda top: calls.append(top) or 2 * top)
    net.top = 2
    assert calls == []
    assert net.double == 4
    net.other = 1
    assert (net.double, calls) == (4, [2])


def test_links_are_real_observers(net):
    assert net.dependents("top") == ("left", "right")
    assert len(net._trait_notifiers["top"]["invalidate"]) == 2
    net.unobserve_all()
    net.top = 5
    assert net.left == 6


def test_a_hold_is_one_change(net):
    seen = record(net, "left")
    with net.hold_trait_notifications():
        net.top = 5
        assert net.left == 6
        net.top, net.other = 7, 1
        assert seen == []
    assert seen == [("left", 2, 8)]
    net.undo()
    assert net.inputs == {"top": 1, "other": 0}


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt, ZeroDivisionError])
def test_any_exception_in_a_hold_takes_it_all_back(net, error):
    seen = record(net, traitlets.All)

    def fail():
        with net.hold_trait_notifications():
            net.top = 5
            net.define("left", lambda other: other)
            assert net.bottom == (0, 0)
            raise error

    with pytest.raises(error):
        fail()
    assert (net.top, net.bottom, seen, net.history.steps) == (1, (2, 0), [], ())


def test_an_interrupt_in_a_formula_takes_the_change_back(net):
    def fragile(top):
        if top == 2:
            raise KeyboardInterrupt
        return top

    net.define(fragile)
    seen = record(net, ["top", "fragile"])
    with pytest.raises(KeyboardInterrupt):
        net.top = 2
    assert (net.top, net.fragile, seen) == (1, 1, [])


def test_an_interrupt_in_an_observer_takes_it_back_and_says_so(net):
    def interrupt(change):
        if change.new == 2:
            raise KeyboardInterrupt

    seen = record(net, "top")
    net.observe(interrupt, "top")
    with pytest.raises(KeyboardInterrupt):
        net.top = 2
    assert (net.top, seen) == (1, [("top", 1, 2), ("top", 2, 1)])


def test_a_failing_observer_does_not_silence_the_next(net):
    net.observe(lambda _: 1 / 0, "top")
    seen = record(net, "top")
    with pytest.raises(ZeroDivisionError):
        net.top = 2
    assert (net.top, seen) == (2, [("top", 1, 2)])


def test_an_observer_that_writes_does_not_reorder_events(net):
    net.observe(lambda change: setattr(net, "top", max(change.new, 3)), "top")
    seen = record(net, "top")
    net.top = 2
    assert seen == [("top", 1, 2), ("top", 2, 3)]


def test_observers_in_a_loop_are_stopped(net):
    net.observe(lambda change: setattr(net, "other", change.new + 1), "top")
    net.observe(lambda change: setattr(net, "top", change.new + 1), "other")
    with pytest.raises(ValueError, match="kept triggering each other"):
        net.top = 2
    net.unobserve_all()
    net.top = 5
    assert net.left == 6


def test_a_definition_is_a_trait_of_that_instance_alone(net):
    net.define("double", lambda top: 2 * top)
    target = Diamond()
    traitlets.dlink((net, "double"), (target, "other"))
    net.top = 4
    net.define("double", lambda top: 2 * top)
    assert (target.other, net.dependents("top").count("double")) == (8, 1)
    assert net.has_trait("double")
    assert "double" in net.trait_names()
    assert not target.has_trait("double")


def test_replace_restore_and_undo_a_formula(net):
    @net.define
    def left(other):
        return other

    assert net.bottom == (0, 0)
    assert net.describe("left").depends_on == ("other",)
    assert "return other" in net.describe("left").definition
    net.restore("left")
    assert net.bottom == (2, 0)
    net.undo()
    assert net.bottom == (0, 0)


def test_an_added_observable_is_removed_unless_another_needs_it(net):
    net.define("a", lambda top: top)
    net.define("b", lambda a: a)
    with pytest.raises(ValueError, match="b cannot do without a"):
        net.restore("a")
    net.restore("b")
    assert not hasattr(net, "b")


def test_a_cycle_is_refused_with_its_path(net):
    with pytest.raises(ValueError, match="left → bottom → left"):
        net.define("left", lambda bottom: bottom)
    assert net.left == 2


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda net: net.define("x", lambda botom: 0), "did you mean bottom"),
        (lambda net: net.observe(print, "lefts"), "did you mean left"),
        (lambda net: setattr(net, "tpo", 1), "did you mean top"),
        (lambda net: setattr(net, "left", 1), "define"),
        (lambda net: net.define("top", lambda: 1), "is an input"),
        (lambda net: net.define("undo", lambda: 1), "reserved"),
        (lambda net: net.define("x", 3), "must be a function"),
        (lambda net: net.undo(), "nothing to undo"),
    ],
)
def test_nothing_is_silent(net, slip, message):
    with pytest.raises(ValueError, match=message):
        slip(net)


def test_a_failing_formula_blocks_nothing_and_recovers(net):
    net.define("ratio", lambda top: 10 // top)
    net.define("beyond", lambda ratio: ratio + 1)
    seen = record(net, "beyond")
    net.top = 0
    assert net.left == 1
    with pytest.raises(FormulaError, match="formula for ratio failed: ZeroDivisionError"):
        _ = net.beyond
    net.top = 5
    assert [new for _, _, new in seen] == [3]


def test_a_formula_cannot_make_changes(net):
    net.define("sly", lambda top: setattr(net, "other", 9))
    with pytest.raises(FormulaError, match="use an observer"):
        _ = net.sly
    assert net.other == 0


def test_a_chain_longer_than_the_recursion_limit(net):
    net.define("n0", lambda top: top)
    for n in range(1, 1500):
        net.define(f"n{n}", eval(f"lambda n{n - 1}: n{n - 1} + 1"))
    assert net.n1499 == 1500
    net.other = 1
    assert (net.n1499, net.recomputed) == (1500, ())


def test_threads_do_not_lose_changes(net):
    def count():
        for _ in range(200):
            with net.hold_trait_notifications():
                net.top += 1

    threads = [threading.Thread(target=count) for _ in range(3)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert net.bottom == (602, 60)


def test_pickle(net):
    net.top = 3
    assert pickle.loads(pickle.dumps(net)).bottom == (4, 0)
