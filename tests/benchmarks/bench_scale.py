"""The dissertation study on synthetic corpora of the published size, and what each rule used.

    cd tests && ../run python -m benchmarks.bench_scale FOLDER SCALE [TARGET ...]

SCALE is 1 for the full size, whose corpora take 3.5 GB. Without a target it runs every section and writes
the report. FOLDER is kept, so a later call resumes.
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
start = time.perf_counter()
subprocess.run([*command, "--", *targets, "--quiet", "rules", "--config", "synthetic=true"], check=True)
print(f"{(time.perf_counter() - start) / 60:.1f} minutes")
print(usage(folder / "results" / "dissertation").to_string())
