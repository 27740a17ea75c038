import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite import binding

ROOT = Path(__file__).parents[3]
SSSE3 = ["sse3", "ssse3"]
AVX2 = [*SSSE3, "avx", "avx2", "bmi", "bmi2", "popcnt", "sse4.1", "sse4.2"]
AVX512 = [*AVX2, "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"]  # Without VBMI.

# Compiling is slow, so a CPU that differs from another only in its lane operations runs only the
# tests of those, and the seeded answers.
FEW = ["tests/kernels", "tests/odds/test_equity.py::test_a_seed_gives_one_answer_on_any_cpu"]
LESSER_CPUS = {
    "generic": ([], ["tests"]),
    "core2": (SSSE3, FEW),
    "haswell": (AVX2, ["tests"]),
    "skylake-avx512": (AVX512, FEW),
}


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.other_cpus
@pytest.mark.parametrize("name", LESSER_CPUS)
def test_the_kernels_agree_with_the_plain_code_on_lesser_cpus(name):
    features, tests = LESSER_CPUS[name]
    if not all(map(_host_has, features)):
        pytest.skip(f"this CPU cannot run code for {name}")
    run = python(
        *("-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "any_cpu", *tests),
        NUMBA_CPU_NAME=name,
        NUMBA_CPU_FEATURES=",".join(f"+{feature}" for feature in features),
    )
    assert run.returncode == 0, run.stdout + run.stderr


def _host_has(feature):
    is_x86 = platform.machine() in ("x86_64", "AMD64")
    return is_x86 and binding.get_host_cpu_features().get(feature)
