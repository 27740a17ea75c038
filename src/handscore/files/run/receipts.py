"""How a run on a cluster knows which outputs an earlier run has finished.

A receipt is an empty file, whose name vouches that this very output came from those inputs.
"""

import hashlib
from pathlib import Path

from handscore import __version__
from handscore.files.options import ScoreOptions
from handscore.files.run.jobs import Job

FOLDER = ".handscore"


def fingerprint(job: Job, options: ScoreOptions) -> str:
    """All that decides a job's output. Take it before the job runs, in case an input changes."""
    stamps = [_stamp(source) for source in job.sources]
    return repr((__version__, options, job.form, job.partitions, stamps))


def has_receipt(job: Job, options: ScoreOptions) -> bool:
    return job.destination.exists() and _receipt(job, fingerprint(job, options)).exists()


def leave_receipt(job: Job, inputs: str) -> None:
    """Vouch for a job's output, given the `fingerprint` of its inputs."""
    receipt = _receipt(job, inputs)
    receipt.parent.mkdir(exist_ok=True)
    receipt.touch()


def _receipt(job: Job, inputs: str) -> Path:
    digest = hashlib.sha256(repr((inputs, _stamp(job.destination))).encode()).hexdigest()
    return job.destination.parent / FOLDER / digest[:32]


def _stamp(path: Path) -> tuple[str, int, int]:
    status = path.stat()
    return path.name, status.st_size, status.st_mtime_ns
