"""Checking that every machine of a cluster has the same handscore as this one.

The functions that are sent are made inside others, so that Dask sends their code and not their
names. They must run where handscore is missing, and so use nothing of this module.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from handscore import __version__
from handscore.errors import InputError
from handscore.wording import printable

# The version and a hash of the source, or None if the package is missing.
Install: TypeAlias = tuple[str, str] | None


def probe() -> Callable[[], Install]:
    def install() -> "Install":
        import hashlib
        import pathlib

        try:
            import handscore
        except Exception:  # It may be there, but broken.
            return None
        # The package is installed by path, so one version may stand for many commits.
        digest = hashlib.sha256()
        for folder in handscore.__path__:
            for source in sorted(pathlib.Path(folder).rglob("*.py"), key=pathlib.Path.as_posix):
                digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
        return str(getattr(handscore, "__version__", "of no version")), digest.hexdigest()

    return install


def guard() -> Callable[[Install, bytes], tuple[str, Install, Any]]:
    """A task that opens and runs a pickled call only on a worker with the install wanted."""
    install = probe()

    def guarded(wanted: "Install", call: bytes) -> "tuple[str, Install, Any]":
        import pickle

        from distributed import get_worker

        found, machine = install(), f"The worker at {get_worker().address}"
        return machine, found, pickle.loads(call)() if found == wanted else None

    return guarded


@cache
def own_install() -> Install:
    return probe()()


def check_installs(client: Any) -> None:
    check_install(f"The scheduler at {client.scheduler.address}", client.run_on_scheduler(probe()))
    # A worker that is lost just now is left out. Each task checks its own worker again.
    for address, install in client.run(probe(), on_error="ignore").items():
        check_install(f"The worker at {address}", install)


def check_install(machine: str, install: Install) -> None:
    if install == own_install():
        return
    if install is None:
        fault = "cannot import handscore"
    elif install[0] != __version__:
        fault = f"has handscore {printable(install[0])}"
    else:
        fault = "has handscore from another commit"
    raise InputError(
        f"{printable(machine)} {fault}, and this machine has {__version__}. Install the same "
        "checkout on every machine of the cluster, and start that one again.",
        option="scheduler",
    )
