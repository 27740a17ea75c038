"""Spreading files over the workers of a Dask cluster, which share a file system."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from handscore import __version__
from handscore.errors import InputError
from handscore.files.options import ScoreOptions
from handscore.files.progress import Meter
from handscore.files.run.jobs import Job
from handscore.files.summary import Tally
from handscore.text.source import name_of
from handscore.wording import quote

RECEIPTS = ".handscore"
CONNECT_SECONDS = 10
WORKER_SECONDS = 60
RESULT_SECONDS = 2
POLL_SECONDS = 0.1
AGAIN = "run this again: finished files are skipped."


def run_on_cluster(
    jobs: Sequence[Job], options: ScoreOptions, tally: Tally, address: str, meter: Meter
) -> None:
    """Run the jobs that no earlier run has finished."""
    waiting = []
    for job in map(_absolute, jobs):
        if job.destination.exists() and _receipt(job, _inputs(job, options)).exists():
            tally.counts["skipped"] += 1
            meter.finished(job.size)
        else:
            waiting.append(job)
    if not waiting:
        return
    with _connect(address) as client:
        # The largest start first, so that none is left running alone at the end.
        futures = {
            client.submit(_run, job, options, pure=False, priority=job.size): job for job in waiting
        }
        for job, own in _finished(client, futures, tally):
            tally.add(own)
            meter.finished(job.size)


def _absolute(job: Job) -> Job:
    sources = tuple(source.absolute() for source in job.sources)
    return replace(job, sources=sources, destination=job.destination.absolute())


def _run(job: Job, options: ScoreOptions) -> Tally:
    """On a worker. Running twice, as after a worker is lost, only writes the same file again."""
    if not job.sources[0].exists() or not job.destination.parent.is_dir():
        raise InputError(
            f"A worker cannot see {name_of(job.sources[0])} or {name_of(job.destination.parent)}. "
            "Every worker needs both at the same paths as here."
        )
    tally, inputs = Tally(), _inputs(job, options)
    job.run(options, tally, Meter())
    receipt = _receipt(job, inputs)
    receipt.parent.mkdir(exist_ok=True)
    receipt.touch()
    return tally


def _inputs(job: Job, options: ScoreOptions) -> str:
    """All that decides a job's output."""
    return repr((__version__, options, job.form, [_stamp(source) for source in job.sources]))


def _receipt(job: Job, inputs: str) -> Path:
    """An empty file, whose name vouches that this very output came from those inputs."""
    digest = hashlib.sha256(repr((inputs, _stamp(job.destination))).encode()).hexdigest()
    return job.destination.parent / RECEIPTS / digest[:32]


def _stamp(path: Path) -> tuple[str, int, int]:
    status = path.stat()
    return path.name, status.st_size, status.st_mtime_ns


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("A cluster needs Dask: pip install distributed.") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise InputError(
            f'No Dask scheduler answers at {quote(address)}. Start one with "dask scheduler", '
            "and give the address that it prints."
        ) from None


def _finished(client: Any, futures: dict[Any, Job], tally: Tally) -> Iterator[tuple[Job, Tally]]:
    """Each job as it ends. Dask itself would wait for ever on a cluster with no workers."""
    staffed = time.monotonic()
    while futures:
        time.sleep(POLL_SECONDS)
        has_workers = _has_workers(client)
        for future in [future for future in futures if future.done()]:
            if own := _result(future, futures[future]):
                future.release()  # Or Dask would run it again if its worker were lost.
                yield futures.pop(future), own
        if has_workers or not futures:
            staffed = time.monotonic()
        elif time.monotonic() - staffed < WORKER_SECONDS:
            tally.note("Waiting for a worker.")
        else:
            raise OSError(
                f'The cluster has had no worker for {WORKER_SECONDS} seconds. Start one with "dask '
                f'worker ADDRESS", and {AGAIN}'
            )


def _has_workers(client: Any) -> bool:
    if client.status == "running":
        with suppress(OSError):
            return bool(client.nthreads())
    raise OSError(f"The scheduler has gone. Start it, and {AGAIN}")


def _result(future: Any, job: Job) -> Tally | None:
    """The job's tally, unless it was lost with its worker a moment ago."""
    from distributed import CancelledError, KilledWorker

    try:
        tally: Tally = future.result(timeout=RESULT_SECONDS)
    except TimeoutError:
        return None
    except (CancelledError, KilledWorker) as error:
        raise OSError(
            f"The cluster gave up on {name_of(job.sources[0])} ({type(error).__name__}). "
            f"See its logs, and {AGAIN}"
        ) from None
    return tally
