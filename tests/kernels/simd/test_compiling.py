import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite import binding

ROOT = Path(__file__).parents[3]
AVX2 = "+avx,+avx2,+bmi,+bmi2,+popcnt,+sse3,+sse4.1,+sse4.2,+ssse3"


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
