#!/usr/bin/env bash
# Install the last commit into a new environment, and run it in an empty folder whose path holds a space.
#   tests/install.sh wheel|git|conda [SNAKEMAKE ARGUMENT...]
# It needs the network. For conda, set CONDA to mamba or micromamba if that is what you have.
set -euo pipefail

way=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$(dirname "$0")/.." "$scratch/clone"
cd "$scratch/clone"

case $way in
wheel)
    python3 -m venv "$scratch/env"
    "$scratch/env/bin/pip" wheel --quiet --no-deps --wheel-dir "$scratch" .
    "$scratch/env/bin/pip" install --quiet "$scratch"/*.whl
    rm -rf "$scratch/clone"
    ;;
git)
    python3 -m venv "$scratch/env"
    "$scratch/env/bin/pip" install --quiet "git+file://$scratch/clone"
    rm -rf "$scratch/clone"
    ;;
conda)
    "${CONDA:-conda}" env create --quiet --yes --prefix "$scratch/env" --file environment.yml
    ;;
*)
    echo "usage: tests/install.sh wheel|git|conda [SNAKEMAKE ARGUMENT...]" >&2
    exit 2
    ;;
esac

mkdir "$scratch/an empty folder"
cd "$scratch/an empty folder"
"$scratch/env/bin/domainsim" replicate --study smoke -- "$@"
test -s results/smoke/report.html
