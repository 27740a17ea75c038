"""Spreading work over the workers of a Dask cluster."""

import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from handscore.errors import InputError
from handscore.files.run.installs import check_install, check_installs, guard, own_install
from handscore.wording import quote

# How long to wait. These are round numbers, chosen by what a person would put up with.
CONNECT_SECONDS = 10  # For the scheduler to answer.
WORKER_SECONDS = 60  # For a worker, while the cluster has none.
RESULT_SECONDS = 2  # For the result of a job that has ended.
POLL_SECONDS = 0.1  # Between looks at the jobs.

RUN_AGAIN = "run this again. Where the work writes files, finished files are skipped."


class RemoteCall(NamedTuple):
    """Some work, and what messages call it. It may be run twice, as after a worker is lost."""

    name: str
    run: Callable[[], Any]


def spread(
    calls: Sequence[RemoteCall], address: str, note: Callable[[str], object]
) -> Iterator[tuple[int, Any]]:
    """Each call's position and result, as it ends. Earlier calls start first."""
    if not calls:
        return
    with _connect(address) as client:
        check_installs(client)
        guarded, own = guard(), own_install()
        futures = {
            client.submit(guarded, own, pickle.dumps(call.run), pure=False, priority=-place): place
            for place, call in enumerate(calls)
        }
        yield from _as_finished(client, futures, calls, note)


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


def _as_finished(
    client: Any, futures: dict[Any, int], calls: Sequence[RemoteCall], note: Callable[[str], object]
) -> Iterator[tuple[int, Any]]:
    """Dask itself would wait for ever on a cluster with no workers."""
    last_had_workers = time.monotonic()
    while futures:
        time.sleep(POLL_SECONDS)
        has_workers = _has_workers(client)
        for future in [future for future in futures if future.done()]:
            if outcome := _outcome(future, calls[futures[future]].name):
                machine, install, result = outcome
                check_install(machine, install)  # It may have joined since the first check.
                future.release()  # Or Dask would run it again if its worker were lost.
                yield futures.pop(future), result
        if has_workers or not futures:
            last_had_workers = time.monotonic()
        elif time.monotonic() - last_had_workers < WORKER_SECONDS:
            note("Waiting for a worker.")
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


def _outcome(future: Any, name: str) -> Any:
    """What the guard gave, unless it was lost with its worker a moment ago."""
    from distributed import CancelledError, KilledWorker

    try:
        return future.result(timeout=RESULT_SECONDS)
    except TimeoutError:
        return None
    except (CancelledError, KilledWorker) as error:
        raise OSError(
            f"The cluster gave up on {name} ({type(error).__name__}). See its logs, and {RUN_AGAIN}"
        ) from None
