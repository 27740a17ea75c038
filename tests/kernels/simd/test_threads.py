import threading

import pytest

from handscore.kernels.simd.threads import run_all


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("chunks", [0, 1, 100])
def test_each_chunk_is_done_once_and_no_thread_is_left(chunks, threads):
    done, before = [], set(threading.enumerate())
    run_all(done.append, range(chunks), threads)
    assert sorted(done) == list(range(chunks))
    assert set(threading.enumerate()) <= before


def test_the_first_chunks_error_is_raised_though_it_comes_last():
    second_failed = threading.Event()

    def work(chunk):
        if chunk == 0:
            assert second_failed.wait(10)
        second_failed.set()
        raise ValueError(chunk)

    with pytest.raises(ValueError, match=r"^0$"):
        run_all(work, range(50), 2)


def test_ctrl_c_waits_for_no_thread_and_drops_the_other_chunks():
    caller, busy, released = threading.current_thread(), threading.Event(), threading.Event()
    others = []

    def work(chunk):
        if threading.current_thread() is caller:
            busy.wait(10)
            raise KeyboardInterrupt
        others.append(threading.current_thread())
        busy.set()
        released.wait(10)

    with pytest.raises(KeyboardInterrupt):
        run_all(work, range(50), 2)
    assert others[0].is_alive()
    released.set()
    others[0].join()
    assert len(others) == 1
