"""A sweep on a dask.distributed cluster. Only the client writes the folder, and the scheduler needs no grundy."""

import json
import queue
import time
import uuid
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import Path
from ._call import Call
from ._errors import FileError, VersionError

# Dask spends a few milliseconds on a task, so small games go in batches of about this many seconds.
_BATCH_SECONDS = 0.15
_LARGEST_BATCH = 20_000
_BATCHES_PER_THREAD = 3
_TICK_SECONDS = 0.2
_RECOUNT_SECONDS = 2
_KILLED = "it killed each worker that tried it, perhaps by using too much memory; lower memory="


def _remote() -> Callable[..., dict[str, Any]]:
    """What runs on a worker. Without tasks, it only compares versions.

    The scheduler unpickles it too. So it is a nested function, which travels as code, and it
    names nothing of this module. It takes and returns only plain data.
    """

    def run(version: str, *work: str, dask_worker: Any = None) -> dict[str, Any]:
        from importlib import import_module

        worker = dask_worker or import_module("distributed").get_worker()
        try:
            own = import_module("grundy").__version__
        except Exception:  # A broken installation can raise anything.
            own = "(none)"
        if own != version:
            return {"mismatch": f"the worker {worker.name} has grundy {own}"}
        return import_module("grundy._worker").perform(worker, *work) if work else {}

    return run


def _require_version(replies: list[dict[str, Any]]) -> None:
    if odd := [reply["mismatch"] for reply in replies if "mismatch" in reply]:
        raise VersionError(f"{'; '.join(odd)}, but the client has {_native.VERSION}; install the same on all")


@dataclass(frozen=True)
class _Batch:
    """Tasks of one depth, as JSON."""

    tasks: str
    count: int
    depth: int

    def halves(self) -> list["_Batch"]:
        tasks = json.loads(self.tasks)
        parts = tasks[: self.count // 2], tasks[self.count // 2 :]
        return [_Batch(json.dumps(part), len(part), self.depth) for part in parts]


class _Dispatcher:
    """Hands a sweep's tasks to a cluster, and their results to the folder."""

    def __init__(self, client: Any, folder: _native.Coordinator) -> None:
        self._client = client
        self._folder = folder
        self._orders = folder.orders()
        self._run = _remote()
        self._running: dict[Any, _Batch] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._seconds_each: dict[int, float] = {}
        # Dask blames a worker's death on all that the worker had. So these are tried again with nothing beside them.
        self._suspects: deque[_Batch] = deque()
        self._on_trial: _Batch | None = None

    def _submit(self, batch: _Batch) -> None:
        key = f"grundy-{uuid.uuid4().hex}"
        future = self._client.submit(self._run, _native.VERSION, self._orders, batch.tasks, key=key)
        self._running[future] = batch
        future.add_done_callback(self._finished.put)

    def fill(self, threads: int) -> bool:
        """Submits what there is room for. Returns whether any work is left."""
        while self._on_trial is None and len(self._running) < _BATCHES_PER_THREAD * threads:
            waiting, depth = self._folder.waiting()
            if not waiting:
                break
            # Until a depth has been timed, its games go singly.
            size = int(_BATCH_SECONDS / self._seconds_each.get(depth, _BATCH_SECONDS))
            # The last batches get smaller, so that the threads end together.
            size = min(size, waiting // (2 * threads), _LARGEST_BATCH)
            tasks, count = self._folder.take(max(size, 1))
            self._submit(_Batch(tasks, count, depth))
        if not self._running and self._suspects:
            self._on_trial = self._suspects.popleft()
            self._submit(self._on_trial)
        return bool(self._running)

    def collect(self) -> None:
        """Takes in one result, if one comes soon."""
        from distributed import KilledWorker

        try:
            future = self._finished.get(timeout=_TICK_SECONDS)
        except queue.Empty:
            return
        batch = self._running.pop(future)
        was_alone = self._on_trial is not None
        self._on_trial = None
        try:
            reply = future.result()
        except KilledWorker:
            if batch.count > 1:
                self._suspects.extend(batch.halves())
            elif was_alone:
                self._folder.fail(batch.tasks, _KILLED)
            else:
                self._suspects.append(batch)
            return
        # A worker can join after the sweep has begun.
        _require_version([reply])
        if "error" in reply:
            raise FileError(reply["error"])
        if "cancelled" in reply:
            # A worker gave it up, and then the scheduler wanted it after all.
            self._submit(batch)
            return
        earlier = self._seconds_each.get(batch.depth, 0)
        self._seconds_each[batch.depth] = max(reply["seconds"] / batch.count, earlier / 2, 1e-6)
        self._folder.accept(reply["records"], reply["files"])

    def cancel(self) -> None:
        if self._running and self._client.status == "running":
            self._client.cancel(list(self._running))


def sweep(call: Call, job: _native.Sweep, out: Path, client: Any) -> "_native._Answer":
    _require_version(list(client.run(_remote(), _native.VERSION).values()))
    folder = _native.Coordinator(call.native, job, out)
    dispatcher = _Dispatcher(client, folder)
    threads = 0
    last_count = -float("inf")
    try:
        while True:
            if time.monotonic() - last_count > _RECOUNT_SECONDS:
                threads = sum(client.nthreads().values())
                last_count = time.monotonic()
            if not dispatcher.fill(max(threads, 1)):
                return folder.finish()
            # A cluster may still be waiting for its first machine.
            if threads:
                folder.review(threads)
            call.display.show("heaps or tables", *folder.progress())
            dispatcher.collect()
    finally:
        folder.close()
        dispatcher.cancel()
