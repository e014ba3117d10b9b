#!/usr/bin/env bash
# Run the tests with the lowest version of each dependency that pyproject.toml allows. It needs uv and the network.
#   tests/lowest.sh [PYTEST ARGUMENT...]
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
uv venv --quiet --seed --python 3.11 "$scratch/env"
export VIRTUAL_ENV="$scratch/env" PATH="$scratch/env/bin:$PATH"

uv pip install --quiet --resolution lowest-direct --requirements pyproject.toml
uv pip freeze --quiet >"$scratch/lowest.txt"
uv pip install --quiet --constraints "$scratch/lowest.txt" --editable '.[cluster,dev]'
pytest "$@"
