"""A sweep's tasks on a Dask worker."""

import tempfile
import time
from typing import Any

from . import _native

# Dask pauses a worker at 80% of its limit, and the process has needs of its own.
_USABLE_SHARE = 0.6


class _Unwanted(Exception):
    """The task was cancelled, or its client is gone."""


def perform(worker: Any, orders: str, tasks: str) -> dict[str, Any]:
    """The records, files and seconds of some tasks, or else an error, as plain data."""
    key = worker.get_current_task()

    def tick() -> None:
        # Dask cannot stop a running task. It only marks it, and waits.
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled":
            raise _Unwanted

    limit = worker.memory_manager.memory_limit
    memory = int(_USABLE_SHARE * limit / worker.state.nthreads) if limit else None
    started = time.perf_counter()
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            records, files = _native.perform(orders, tasks, scratch, memory, tick)
    except _Unwanted:
        return {"cancelled": True}
    except Exception as error:  # One that Dask could not pass on would leave the client waiting.
        return {"error": f"the worker {worker.name}: {error}"}
    return {"records": records, "files": files, "seconds": time.perf_counter() - started}
