"""Long questions, each on a thread, so that none holds up a short one."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from handscore.errors import InputError
from handscore.warming import is_compiling
from handscore.web.limits import Limits
from handscore.web.questions import Data, Question
from handscore.web.refusals import BAD_INPUT, RefusalError, as_json

TICK_SECONDS = 0.1


class _StoppedError(Exception):
    """Raised inside the work, when it next reports progress."""


class Job:
    """One question under way. It ends early if nobody waits for it, or its time runs out."""

    def __init__(self, question: Question, pool: ThreadPoolExecutor, seconds: float) -> None:
        self.question, self.seconds = question, seconds
        self.fraction = 0.0
        self.has_begun = self.is_stopped = False
        self.future = asyncio.get_running_loop().run_in_executor(pool, self._run)

    def _run(self) -> Data | InputError | None:
        self.has_begun = True
        try:
            return self.question.answer(self._report)
        except InputError as error:
            return error.with_traceback(None)
        except _StoppedError:
            return None

    def _report(self, fraction: float) -> None:
        if self.is_stopped:
            raise _StoppedError
        self.fraction = fraction

    async def states(self) -> AsyncIterator[Data]:
        """How far it is, every tick until it ends. Leaving the loop stops it."""
        left, last = self.seconds, time.monotonic()
        try:
            while (await asyncio.wait([self.future], timeout=TICK_SECONDS))[1]:
                now, compiling = time.monotonic(), is_compiling()
                left, last = left - (now - last) * (self.has_begun and not compiling), now
                if left < 0:
                    return
                yield {"progress": self.fraction, "compiling": compiling and not self.fraction}
        finally:
            self.is_stopped = True
            if not self.has_begun:
                self.future.cancel()

    def outcome(self) -> Data | InputError:
        """Once `states` has ended by itself."""
        if self.future.done() and (found := self.future.result()) is not None:
            return found
        return RefusalError(
            BAD_INPUT,
            f"That takes more than the limit of {self.seconds:g} seconds. Ask for less, such as a "
            "sample, or use the library or the command, which have no such limit.",
        )

    async def lines(self) -> AsyncIterator[bytes]:
        """JSON Lines: the progress, and last the `result` or the `error`."""
        async for state in self.states():
            yield as_json(state) + b"\n"
        found = self.outcome()
        last = {"error": found.to_dict()} if isinstance(found, InputError) else {"result": found}
        yield as_json(last) + b"\n"


class Workers:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.pool = ThreadPoolExecutor(limits.working, "handscore-web")
        self.upload_pool = ThreadPoolExecutor(limits.uploading, "handscore-uploads")
        self.jobs: set[Job] = set()

    def start(self, question: Question, *, is_upload: bool) -> Job:
        if len(self.jobs) >= self.limits.waiting:
            raise RefusalError(429, "The server has too many questions waiting. Ask again soon.")
        job = Job(question, self.upload_pool if is_upload else self.pool, self.limits.seconds)
        self.jobs.add(job)
        job.future.add_done_callback(lambda _: self.jobs.discard(job))
        return job

    def stop(self) -> None:
        for job in self.jobs:
            job.is_stopped = True
        for pool in (self.pool, self.upload_pool):
            pool.shutdown(wait=False, cancel_futures=True)
