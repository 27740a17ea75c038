"""Spreading files over the workers of a Dask cluster, which share a file system."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from handscore.errors import InputError
from handscore.files.options import ScoreOptions
from handscore.files.run.jobs import Job
from handscore.files.run.progress import ProgressTracker
from handscore.files.run.receipts import fingerprint, has_receipt, leave_receipt
from handscore.files.run_log import RunLog
from handscore.text.source import file_place, name_of
from handscore.wording import quote

# How long to wait. These are round numbers, chosen by what a person would put up with.
CONNECT_SECONDS = 10  # For the scheduler to answer.
WORKER_SECONDS = 60  # For a worker, while the cluster has none.
RESULT_SECONDS = 2  # For the result of a job that has ended.
POLL_SECONDS = 0.1  # Between looks at the jobs.

RUN_AGAIN = "run this again: finished files are skipped."


def run_on_cluster(
    jobs: Sequence[Job], options: ScoreOptions, log: RunLog, address: str, progress: ProgressTracker
) -> None:
    """Run the jobs that no earlier run has finished."""
    waiting = []
    for job in map(_with_absolute_paths, jobs):
        if has_receipt(job, options):
            log.skipped += 1
            progress.finished_file(job.size)
        else:
            waiting.append(job)
    if not waiting:
        return
    with _connect(address) as client:
        # The largest start first, so that none is left running alone at the end.
        futures = {
            client.submit(_run_on_worker, job, options, pure=False, priority=job.size): job
            for job in waiting
        }
        for job, job_log in _as_finished(client, futures, log):
            log.add(job_log)
            progress.finished_file(job.size)


def _with_absolute_paths(job: Job) -> Job:
    sources = tuple(source.absolute() for source in job.sources)
    return replace(job, sources=sources, destination=job.destination.absolute())


def _run_on_worker(job: Job, options: ScoreOptions) -> RunLog:
    """Running twice, as after a worker is lost, only writes the same file again."""
    source, folder = job.sources[0], job.destination.parent
    if not source.exists() or not folder.is_dir():
        raise file_place(folder if source.exists() else source, "scheduler").error(
            f"A worker cannot see {name_of(source)} or {name_of(folder)}. "
            "Every worker needs both at the same paths as here."
        )
    log, inputs = RunLog(), fingerprint(job, options)
    job.run(options, log, ProgressTracker())
    leave_receipt(job, inputs)
    return log


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        message = "A cluster needs Dask: pip install distributed."
        raise InputError(message, option="scheduler") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise InputError(
            f'No Dask scheduler answers at {quote(address)}. Start one with "dask scheduler", '
            "and give the address that it prints.",
            option="scheduler",
        ) from None


def _as_finished(client: Any, futures: dict[Any, Job], log: RunLog) -> Iterator[tuple[Job, RunLog]]:
    """Each job as it ends. Dask itself would wait for ever on a cluster with no workers."""
    last_had_workers = time.monotonic()
    while futures:
        time.sleep(POLL_SECONDS)
        has_workers = _has_workers(client)
        for future in [future for future in futures if future.done()]:
            if job_log := _result(future, futures[future]):
                future.release()  # Or Dask would run it again if its worker were lost.
                yield futures.pop(future), job_log
        if has_workers or not futures:
            last_had_workers = time.monotonic()
        elif time.monotonic() - last_had_workers < WORKER_SECONDS:
            log.note("Waiting for a worker.")
        else:
            raise OSError(
                f'The cluster has had no worker for {WORKER_SECONDS} seconds. Start one with "dask '
                f'worker ADDRESS", and {RUN_AGAIN}'
            )


def _has_workers(client: Any) -> bool:
    if client.status == "running":
        with suppress(OSError):
            return bool(client.nthreads())
    raise OSError(f"The scheduler has gone. Start it, and {RUN_AGAIN}")


def _result(future: Any, job: Job) -> RunLog | None:
    """The job's log, unless it was lost with its worker a moment ago."""
    from distributed import CancelledError, KilledWorker

    try:
        log: RunLog = future.result(timeout=RESULT_SECONDS)
    except TimeoutError:
        return None
    except (CancelledError, KilledWorker) as error:
        raise OSError(
            f"The cluster gave up on {name_of(job.sources[0])} ({type(error).__name__}). "
            f"See its logs, and {RUN_AGAIN}"
        ) from None
    return log
