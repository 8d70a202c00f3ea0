"""Sweeps on a real scheduler and workers, on loopback."""

import contextlib
import csv
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from distributed import Client

import grundy

FAMILY, MAX = "octal:0.?6?", 40_000


def wait_until(ready):
    deadline = time.monotonic() + 120
    while not ready():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class Cluster:
    """Its processes run in a folder that the sweeps cannot see."""

    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        (folder / "hidden").mkdir()
        (folder / "hidden" / "grundy.py").write_text("raise ModuleNotFoundError('grundy is not installed here')")
        self.start("scheduler", "--port", "0", has_grundy=False)

    def start(self, *words, has_grundy=True):
        common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [Path(sys.executable).with_name("dask"), *words, *common, "--scheduler-file", "scheduler.json"]
        hiding = {} if has_grundy else {"PYTHONPATH": str(self.folder / "hidden")}
        environment = {**os.environ, "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1", **hiding}
        self.processes.append(
            subprocess.Popen(
                command, cwd=self.folder, env=environment, stderr=subprocess.DEVNULL, start_new_session=True
            )
        )
        return self.processes[-1]

    def add_worker(self, name, *flags, has_grundy=True):
        return self.start("worker", "--nthreads", "1", "--name", name, *flags, has_grundy=has_grundy)


@pytest.fixture
def empty_cluster(tmp_path_factory):
    """A client, and a cluster whose scheduler lacks the package."""
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        with Client(scheduler_file=str(cluster.folder / "scheduler.json"), timeout=60) as client:
            yield client, cluster
    finally:
        for process in cluster.processes:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture
def cluster(empty_cluster):
    """A client, and two workers."""
    client, cluster = empty_cluster
    workers = [cluster.add_worker(name, "--no-nanny") for name in ("first", "second")]
    client.wait_for_workers(2, timeout=60)
    return client, workers


def summary(folder):
    with (folder / "summary.csv").open() as file:
        return list(csv.DictReader(file))


def busy_threads(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


def test_kills_lose_nothing_and_count_nothing_twice(cluster, tmp_path):
    client, workers = cluster
    journal = tmp_path / "broken" / "journal.log"

    def lines():
        return journal.read_text().splitlines() if journal.exists() else []

    connect = f"distributed.Client({client.scheduler.address!r})"
    script = f"import grundy, distributed; grundy.sweep({FAMILY!r}, max={MAX}, out='broken', client={connect})"
    doomed = subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path)
    try:
        wait_until(lambda: sum(f'"bound":{MAX}' in line for line in lines()) > 1)
        workers[0].kill()
        before = len(lines())
        wait_until(lambda: len(lines()) > before + 3)
    finally:
        doomed.kill()
        doomed.wait()
    assert not (tmp_path / "broken" / "summary.csv").exists()
    grundy.sweep(FAMILY, max=MAX, out=tmp_path / "broken", client=client)
    grundy.sweep(FAMILY, max=MAX, out=tmp_path / "whole")
    assert (tmp_path / "broken" / "summary.csv").read_bytes() == (tmp_path / "whole" / "summary.csv").read_bytes()
    records = [json.loads(line[9:]) for line in lines()]
    assert len({(record["unit"], record["bound"]) for record in records}) == len(records)


def test_rules_and_tables_travel_and_either_side_resumes(cluster, tmp_path, monkeypatch):
    client, _ = cluster
    monkeypatch.chdir(tmp_path)
    Path("my.game").write_text("param k\npiles n\nmove choose t in 1..min(n, k); n -= t")
    Path("s.toml").write_text(
        '[[job]]\nfamily = "my.game:{1..4}"\n[[job]]\ngame = "my.game:2"\nmax = 9\ntable = "csv"\ncharts = [{}]'
    )
    grundy.sweep("s.toml", max=50, out="mixed")
    grundy.sweep("s.toml", max=90, out="mixed", client=client)
    grundy.sweep("s.toml", max=90, out="far", client=client)
    grundy.sweep("s.toml", max=90, out="near")
    for file in ["summary.csv", "tables/job2-max9.csv", "charts/job2-max9-1.svg"]:
        assert Path("far", file).read_bytes() == Path("near", file).read_bytes() == Path("mixed", file).read_bytes()
    journal = Path("far/journal.log").read_bytes()
    grundy.sweep("s.toml", max=90, out="far")
    assert Path("far/journal.log").read_bytes() == journal

    def age(dask_worker):
        if dask_worker.name == "second":
            sys.modules["grundy"].__version__ = "0.0.1"

    client.run(age)
    with pytest.raises(grundy.VersionError, match=r"second has grundy 0\.0\.1"):
        grundy.sweep("0.7?", out="refused", client=client)


def test_a_late_worker_without_the_package_is_named(empty_cluster, tmp_path):
    client, cluster = empty_cluster

    def join_once_the_sweep_has_begun():
        wait_until((tmp_path / "sweep.json").exists)
        cluster.add_worker("late", "--no-nanny", has_grundy=False)

    threading.Thread(target=join_once_the_sweep_has_begun, daemon=True).start()
    with pytest.raises(grundy.VersionError, match=r"late has grundy \(none\)"):
        grundy.sweep("0.7?", out=tmp_path, client=client)


def test_a_game_that_kills_its_workers_is_a_failed_row(empty_cluster, tmp_path):
    client, cluster = empty_cluster
    # Each time that the nanny starts the worker again, this makes one game deadly.
    # It waits first, since a nanny gives up on a worker that dies before it has reported its start.
    (cluster.folder / "deadly.py").write_text(
        "import os, time\n"
        "from grundy import _native\n"
        "def deadly(brief, tasks, *rest, perform=_native.perform):\n"
        "    if '0.73' in tasks:\n"
        "        time.sleep(1)\n"
        "        os._exit(1)\n"
        "    return perform(brief, tasks, *rest)\n"
        "_native.perform = deadly"
    )
    cluster.add_worker("only", "--preload", "deadly.py")
    with pytest.raises(grundy.SweepError, match="1 game failed"):
        grundy.sweep("0.{70..73}", max=200, out=tmp_path, client=client)
    assert [row["status"] == "failed" for row in summary(tmp_path)] == [False, False, False, True]
    assert "killed each worker" in summary(tmp_path)[3]["error"]


def test_a_task_keeps_to_its_workers_memory(empty_cluster, tmp_path):
    client, cluster = empty_cluster
    cluster.add_worker("small", "--no-nanny", "--memory-limit", "1GiB")
    # This needs 0.8 GiB.
    job = '[[job]]\ngame = "moore:2"\npiles = 4\nmax = 380\n'
    (tmp_path / "s.toml").write_text(f'{job}{job}memory = "2GiB"')
    grundy.sweep(tmp_path / "s.toml", out=tmp_path / "d", client=client, force=True)
    assert [row["stop"] for row in summary(tmp_path / "d")] == ["memory", "memory"]


def test_days_of_work_are_refused_and_tasks_end_with_their_sweep(cluster, tmp_path):
    client, _ = cluster
    with pytest.raises(grundy.LimitError, match="would take about"):
        grundy.sweep("octal:0.00{6..7}", max=10**9, out=tmp_path / "refused", client=client)
    wait_until(lambda: busy_threads(client) == 0)

    # This is one task, which would take years.
    (tmp_path / "slow.game").write_text("piles x\nmove choose a in 1..10**15; require a < 0; x -= 1")
    script = (
        "import signal, grundy, distributed; signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"grundy.sweep('slow.game', force=True, out='d', client=distributed.Client({client.scheduler.address!r}))"
    )
    for ending in (signal.SIGINT, signal.SIGKILL):
        with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.DEVNULL) as sweeping:
            try:
                wait_until(lambda: busy_threads(client) == 1)
                sweeping.send_signal(ending)
                sweeping.wait(timeout=60)
            finally:
                sweeping.kill()
        wait_until(lambda: busy_threads(client) == 0)
