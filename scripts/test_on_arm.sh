#!/usr/bin/env bash
# Runs the tests marked `any_cpu` on an emulated 64-bit ARM CPU, with Debian's Python and PyPI's
# wheels for it. It needs Debian with `qemu-user`, and installs nothing outside a temporary folder.
#
#   scripts/test_on_arm.sh                  every such test
#   scripts/test_on_arm.sh tests/kernels    only these, or any other arguments for pytest
set -euo pipefail
cd "$(dirname "$0")/.."

for program in qemu-aarch64 apt-get; do
    command -v "$program" > /dev/null || { echo "The ARM tests need $program." >&2; exit 1; }
done

arm=$(mktemp -d)
trap 'rm -rf "$arm"' EXIT
mkdir -p "$arm"/{lists/partial,cache/archives/partial,root}
touch "$arm/status"

apt=(
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
    -o "APT::Sandbox::User=$(id -un)" -o "Dir::Cache=$arm/cache"
    -o "Dir::State::lists=$arm/lists" -o "Dir::State::status=$arm/status"
)
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends python3 libstdc++6
for package in "$arm"/cache/archives/*.deb; do
    dpkg-deb --extract "$package" "$arm/root"
done

python=(qemu-aarch64 -L "$arm/root" "$arm/root/usr/bin/python3")
version=$("${python[@]}" -c 'import sys; print(*sys.version_info[:2], sep=".")')
python3 -m pip install -q --target "$arm/site" --no-compile --only-binary :all: \
    --python-version "$version" --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    numba platformdirs pytest hypothesis

# Other test files import libraries that are not installed here.
[ $# -gt 0 ] || set -- $(grep -rlE 'mark\.any_cpu' tests --include='*.py')
PYTHONPATH="src:$arm/site" NUMBA_CACHE_DIR="$arm/kernels" \
    "${python[@]}" -m pytest -q -p no:cacheprovider -m any_cpu "$@"
