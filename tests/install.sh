#!/usr/bin/env bash
# Install the last commit into a new environment, and run it in an empty folder. Both paths hold a space.
#   tests/install.sh wheel|git|conda [SNAKEMAKE ARGUMENT...]
# With EXTRA=models, that extra is installed too, and `estimate` runs a real model.
# It needs the network. For conda, set CONDA to mamba or micromamba if that is what you have.
set -euo pipefail

way=$1
shift
extra=${EXTRA:+[$EXTRA]}
scratch=$(mktemp -d -t "domainsim install.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$(dirname "$0")/.." "$scratch/clone"
cd "$scratch/clone"

case $way in
wheel)
    python3 -m venv "$scratch/env"
    "$scratch/env/bin/pip" wheel --quiet --no-deps --wheel-dir "$scratch" .
    "$scratch/env/bin/pip" install --quiet "$(echo "$scratch"/*.whl)$extra"
    rm -rf "$scratch/clone"
    ;;
git)
    python3 -m venv "$scratch/env"
    "$scratch/env/bin/pip" install --quiet "domainsim$extra @ git+file://localhost${scratch// /%20}/clone"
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

for label in yes yes yes no; do
    for _ in $(seq 10); do
        echo "{\"probs\": {\"yes\": 0.8, \"no\": 0.2}, \"label\": \"$label\"}" >>reference.jsonl
        echo '{"probs": {"yes": 0.8, "no": 0.2}}' >>target.jsonl
    done
done
"$scratch/env/bin/domainsim" estimate target.jsonl --reference reference.jsonl | grep "Expected accuracy 7[45]"

printf 'text,label\nA fine film.,POSITIVE\nA dull film.,NEGATIVE\n' >reference.csv
echo "I liked it." >target.txt
said=$("$scratch/env/bin/domainsim" estimate target.txt --reference reference.csv \
    --model distilbert/distilbert-base-uncased-finetuned-sst-2-english 2>&1) || true
if [ "${EXTRA:-}" = models ]; then
    grep "Expected accuracy" <<<"$said"
else
    grep -F "domainsim[models]" <<<"$said"
fi
