"""Spreading files over the workers of a Dask cluster, which share a file system."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from handscore import __version__
from handscore.cards import InputError, quote
from handscore.files.jobs import Job
from handscore.files.options import Options
from handscore.files.source import Advance, name_of
from handscore.files.summary import Tally

RECEIPTS = ".handscore"
CONNECT_SECONDS = 10
WORKER_SECONDS = 60


def run_on_cluster(
    jobs: Sequence[Job], options: Options, tally: Tally, address: str, advance: Advance
) -> None:
    """Run the jobs that no earlier run has finished."""
    waiting = []
    for job in map(_absolute, jobs):
        if job.destination.exists() and _receipt(job, _inputs(job, options)).exists():
            tally.counts["skipped"] += 1
            advance(job.size)
        else:
            waiting.append(job)
    with _connect(address) as client:
        # The largest start first, so that none is left running alone at the end.
        futures = {
            client.submit(_run, job, options, pure=False, priority=job.size): job for job in waiting
        }
        for future in _finished(client, set(futures), tally):
            tally.add(_result(future, futures[future]))
            advance(futures[future].size)


def _absolute(job: Job) -> Job:
    sources = tuple(source.absolute() for source in job.sources)
    return replace(job, sources=sources, destination=job.destination.absolute())


def _run(job: Job, options: Options) -> Tally:
    """On a worker. Running twice, as after a worker is lost, only writes the same file again."""
    if not job.sources[0].exists() or not job.destination.parent.is_dir():
        raise InputError(
            f"A worker cannot see {name_of(job.sources[0])} or {name_of(job.destination.parent)}. "
            "Every worker needs both at the same paths as here."
        )
    tally, inputs = Tally(), _inputs(job, options)
    job.run(options, tally)
    receipt = _receipt(job, inputs)
    receipt.parent.mkdir(exist_ok=True)
    receipt.touch()
    return tally


def _inputs(job: Job, options: Options) -> str:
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
        raise InputError("A cluster needs Dask: pip install 'handscore[cluster]'.") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise InputError(
            f'No Dask scheduler answers at {quote(address)}. Start one with "dask scheduler", '
            "and give the address that it prints."
        ) from None


def _finished(client: Any, futures: set[Any], tally: Tally) -> Iterator[Any]:
    """Each future as it ends. Dask itself would wait for ever on a cluster with no workers."""
    from distributed import wait

    staffed = time.monotonic()
    while futures:
        with suppress(TimeoutError):
            wait(list(futures), timeout=1, return_when="FIRST_COMPLETED")
        done = {future for future in futures if future.done()}
        futures -= done
        yield from done
        if done or client.nthreads():
            staffed = time.monotonic()
        elif time.monotonic() - staffed < WORKER_SECONDS:
            tally.note("Waiting for a worker.")
        else:
            raise OSError(
                f'The cluster has had no worker for {WORKER_SECONDS} seconds. Start one with "dask '
                'worker ADDRESS", and run this again: finished files are skipped.'
            )


def _result(future: Any, job: Job) -> Tally:
    from distributed import CancelledError, KilledWorker

    try:
        tally: Tally = future.result()
    except (CancelledError, KilledWorker) as error:
        raise OSError(
            f"The cluster gave up on {name_of(job.sources[0])} ({type(error).__name__}). "
            "See its logs, and run this again: finished files are skipped."
        ) from None
    return tally
