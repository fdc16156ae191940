import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

import whydoku
from tests.support import puzzle
from whydoku.grid.errors import InputError
from whydoku.solving.batch import Lost, ordered_map, worker_count


def square_or_die(number):
    if number == 37:
        os._exit(1)
    return number * number


def lines():
    return [whydoku.show(puzzle(seed), "line") for seed in range(6)]


def test_a_worker_that_dies_costs_one_item():
    results = list(ordered_map(square_or_die, range(200), jobs=2))
    assert isinstance(results.pop(37), Lost)
    assert results == [number * number for number in range(200) if number != 37]


def test_workers_end_when_their_parent_is_killed():
    command = [sys.executable, "-m", "whydoku", "generate", "--count", "1000000", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        assert len(parent.stdout.readline().strip()) == 81
        parent.kill()
        # The workers share the pipe, so it closes only when the last has gone.
        rest, _ = parent.communicate(timeout=120)
    assert all(len(line) == 81 for line in rest.split()[1:])


def test_input_is_read_only_a_little_ahead():
    source = count()
    assert list(islice(ordered_map(abs, source, jobs=2), 2000)) == list(range(2000))
    assert next(source) < 2000 + 1000


def test_results_come_before_the_error_of_an_input_that_breaks_off():
    def source():
        yield from range(20)
        raise OSError("disk")

    results = []
    with pytest.raises(OSError, match="disk"):
        results.extend(ordered_map(abs, source(), jobs=2))
    assert results == list(range(20))


def test_any_executor_gives_the_same_results_and_a_bad_record_costs_only_itself():
    items = [*lines(), "12345", *lines()]
    alone = list(whydoku.batch(whydoku.solve, items, jobs=1))
    assert [result["status"] for result in alone] == ["solved"] * 6 + ["error"] + ["solved"] * 6
    assert list(whydoku.batch(whydoku.solve, items, jobs=2)) == alone
    with ThreadPoolExecutor(3) as threads:
        assert list(whydoku.batch(whydoku.solve, items, executor=threads)) == alone


def test_a_local_dask_cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        results = list(whydoku.batch(whydoku.rate, "\n".join(lines()), executor=client.get_executor()))
    assert results == [whydoku.rate(line).to_json() for line in lines()]


@pytest.mark.parametrize(("function", "bad"), [(whydoku.solve, None), (whydoku.solve, 2.5), (whydoku.score, "safe")])
def test_one_job_reports_a_bad_item_as_two_do(function, bad):
    alone, shared = (list(whydoku.batch(function, [bad, "easy"], jobs=jobs, timeout=60)) for jobs in (1, 2))
    assert alone[0] == shared[0] and [alone[0]["status"], len(alone), len(shared)] == ["error", 2, 2]


@pytest.mark.parametrize("jobs", [1, 2])
def test_bad_input_that_a_worker_meets_is_still_bad_input(jobs):
    with pytest.raises(InputError, match="Did you mean easy"):
        list(ordered_map(whydoku.solve, ["easy", "esay"], jobs=jobs))


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr("whydoku.solving.batch.core_count", lambda: 128)
    assert worker_count(128) == worker_count(10**20) == 128 or sys.platform == "win32"
    monkeypatch.setattr(sys, "platform", "win32")
    assert (worker_count(128), worker_count(3)) == (60, 3)
