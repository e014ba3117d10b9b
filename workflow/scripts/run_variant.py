import os
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import yaml

from domainsim.errors import DomainsimError
from domainsim.files import PROJECT, write_text
from domainsim.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    folder = Path(snakemake.output.claims).with_suffix("")
    write_text(folder / "config.yaml", yaml.safe_dump(snakemake.params.settings["config"]))
    command = [
        sys.executable,
        "-m",
        "snakemake",
        str(folder / "claims.tsv"),
        "--cores",
        str(snakemake.threads),
    ]
    command += [
        "--snakefile",
        str(PROJECT / "workflow" / "Snakefile"),
        "--configfile",
        str(folder / "config.yaml"),
    ]
    # The outer run holds the lock, and this one writes only below its own folder.
    command += ["--workflow-profile", str(PROJECT / "profiles" / "default"), "--profile", "none", "--nolock"]
    environment = {**os.environ, "DOMAINSIM_VARIANT_FOLDER": str(folder)}
    with (folder / "snakemake.log").open("w") as log:
        if subprocess.run(command, env=environment, stdout=log, stderr=log).returncode:
            raise DomainsimError(f"the variant {folder.name} failed. See {log.name}.")
    write_text(snakemake.output.claims, (folder / "claims.tsv").read_text(encoding="utf-8"))
