"""The dissertation study on synthetic corpora of the published size, and what each rule used.

    cd tests && ../run python -m benchmarks.bench_scale FOLDER SCALE [TARGET ...]

SCALE is 1 for the full size, whose corpora take 3.5 GB. Without a target it runs stability, the
memory-based 72 × 25 design and self-training. FOLDER is kept, so a later call adds to it.
"""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.full_size import write_stand_ins
from benchmarks.usage import usage

folder, scale, targets = Path(sys.argv[1]).absolute(), float(sys.argv[2]), sys.argv[3:]
corpora = folder / "corpora"
if not (corpora / "genia").exists():
    write_stand_ins(corpora, scale)

command = [sys.executable, "-m", "domainsim", "replicate", "-d", str(folder)]
command += [f"--{name}={corpora / name}" for name in ("bnc", "ontonotes", "genia")]
config = ["--config", "synthetic=true", "taggers=mbt", "cross_domain={both_normalisations: false}"]
for wanted in [targets] if targets else [["plan"], ["section-3.3", "table-3.3", "section-4.4"]]:
    start = time.perf_counter()
    subprocess.run([*command, "--", *wanted, "--quiet", "rules", *config], check=True)
    print(f"{' '.join(wanted)}: {(time.perf_counter() - start) / 60:.1f} minutes")
print(usage(folder / "results" / "dissertation").to_string())
