"""BNC extraction beside NLTK's reader: cd tests && ../run python -m benchmarks.bench_bnc

The text is synthetic, in the XML edition's markup, in files of about 30,000 tokens as in the BNC.
"""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from domainsim.corpus.corpus import Document
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from support.licensed import write_bnc

# Each reader runs in a process of its own, which reports its seconds, its growth in memory and its tokens.
TIMED = """
import json, re, sys, time
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
{imports}
before, start = peak(), time.perf_counter()
tokens = {work}
print(json.dumps([time.perf_counter() - start, peak() - before, tokens]))
"""
OURS = "from domainsim.io.options import Reading; from domainsim.io.corpora import read"
READERS = {
    "NLTK": (
        "import nltk; from nltk.corpus.reader import BNCCorpusReader; nltk.data.path.append(sys.argv[1])",
        "sum(map(len, BNCCorpusReader(sys.argv[1], r'.*\\.xml', lazy=False).tagged_sents(c5=True)))",
    ),
    "domainsim, one core": (OURS, "read(sys.argv[1], Reading())[0].n_tokens"),
    "domainsim, two cores": (OURS, "read(sys.argv[1], Reading(), workers=2)[0].n_tokens"),
}

for sentences in (100_000, 1_000_000):
    corpus = generate("synthetic", Generated(stems=100_000, trees=False), 1, {"arts": sentences})
    ids = np.arange(sentences, dtype=np.int32) // 3000
    corpus = replace(corpus, document_ids=ids, documents=(Document("", "arts"),) * (ids[-1] + 1))
    with TemporaryDirectory() as folder:
        write_bnc(corpus, Path(folder), "xml")
        print(f"{corpus.n_tokens:,} tokens; their arrays take {corpus.n_tokens * 8 / 2**20:.0f} MB")
        for name, (imports, work) in READERS.items():
            if name != "NLTK" or sentences == 100_000:
                command = [sys.executable, "-c", TIMED.format(imports=imports, work=work), folder]
                seconds, megabytes, tokens = json.loads(subprocess.check_output(command))
                assert tokens == corpus.n_tokens
                print(f"  {name:22}{seconds:6.2f} s{megabytes:6.0f} MB")
