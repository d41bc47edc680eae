#!/usr/bin/env bash
# Builds the sdist, builds the wheel from that, and plays a game on it far from the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cd "$away"

"$checkout/.venv/bin/python" -m build --outdir dist "$checkout" >build.log 2>&1 || { cat build.log; exit 1; }
"$checkout/.venv/bin/python" -m venv venv
venv/bin/pip install --quiet --disable-pip-version-check --no-compile \
    -c "$checkout/constraints.txt" "$(echo dist/*.whl)[demo]"

# Copies, so that nothing puts the checkout's bot/ on the path.
mkdir tests
cp -r "$checkout/tests/support" tests/
cp "$checkout/.ci/installed.py" .
venv/bin/python installed.py "$checkout" dist/*.tar.gz
