import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite import binding

from handscore.kernels.simd import compiling

ROOT = Path(__file__).parents[3]
AVX2 = "+avx,+avx2,+bmi,+bmi2,+popcnt,+sse3,+sse4.1,+sse4.2,+ssse3"
ENCODE = """
import logging, handscore
logging.basicConfig(level="INFO")
print(handscore.encode(["As Ks"]).tolist())
"""


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.parametrize(("name", "features"), [("generic", ""), ("haswell", AVX2)])
def test_the_kernels_agree_with_the_plain_code_on_lesser_cpus(name, features):
    if features and not (platform.machine() in ("x86_64", "AMD64") and _has_avx2()):
        pytest.skip("this CPU cannot run AVX2")
    run = python(
        *("-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "any_cpu", "tests"),
        NUMBA_CPU_NAME=name,
        NUMBA_CPU_FEATURES=features,
    )
    assert run.returncode == 0, run.stdout + run.stderr


def _has_avx2():
    return binding.get_host_cpu_features().get("avx2")


def test_the_first_compile_is_announced_and_kept_outside_the_install(tmp_path):
    first, second = (python("-c", ENCODE, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert first.stdout == second.stdout == "[[51, 47]]\n"
    assert first.stderr.count("Compiling") == 1
    assert second.stderr == ""
    assert list(tmp_path.rglob("*.nbc"))
    assert not list(Path(compiling.__file__).parent.rglob("*.nbc"))


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="needs user ids")
def test_with_no_home_the_cache_is_a_private_temporary_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(compiling.numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(compiling, "user_cache_path", lambda *_, **__: tmp_path / "file" / "cache")
    monkeypatch.setattr(compiling.tempfile, "tempdir", str(tmp_path))
    private = compiling.cache_folder.__wrapped__().parent
    assert private == tmp_path / f"handscore-{os.getuid()}"
    private.chmod(0o777)
    assert compiling.cache_folder.__wrapped__() is None


def test_a_damaged_cache_is_compiled_again(tmp_path):
    python("-c", ENCODE, NUMBA_CACHE_DIR=str(tmp_path))
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert python("-c", ENCODE, NUMBA_CACHE_DIR=str(tmp_path)).stdout == "[[51, 47]]\n"
