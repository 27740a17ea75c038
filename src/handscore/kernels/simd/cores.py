"""How many cores this process may use. A container may see all its host's, but have a quota."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import ceil
from pathlib import Path


def usable_cores() -> int:
    seen = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(seen, cpu_quota() or seen)


@cache
def cpu_quota(root: Path = Path("/")) -> int | None:
    """The least quota, in whole cores, of this process's control groups and those above them."""
    quotas = (_quota_of(folder) for folder in _control_groups(root))
    return min((ceil(quota) for quota in quotas if quota > 0), default=None)


def _control_groups(root: Path) -> Iterator[Path]:
    """Inside a container, the mount itself is often the group, whatever path is listed."""
    try:
        lines = (root / "proc/self/cgroup").read_text(errors="replace").splitlines()
    except OSError:
        return
    for line in lines:
        controllers, _, path = line.partition(":")[2].partition(":")
        if not controllers or "cpu" in controllers.split(","):
            group = Path(path.lstrip("/"))
            for mount in {controllers, "cpu"} if controllers else {""}:
                yield from (
                    root / "sys/fs/cgroup" / mount / part for part in (group, *group.parents)
                )


def _quota_of(folder: Path) -> float:
    """In cores, or 0 or less for none. Control groups have one file in version 2, and two in 1."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError, ValueError, ZeroDivisionError):  # No quota may be written "max".
            time, period = " ".join((folder / name).read_text() for name in names).split()
            return int(time) / int(period)
    return 0
