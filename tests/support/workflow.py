"""Run Snakemake as a user does, in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter

from domainsim.files import PROJECT


def copy_project(folder):
    ignore = shutil.ignore_patterns("corpora", "__pycache__")
    for name in ("workflow", "config", "profiles", "resources"):
        shutil.copytree(PROJECT / name, folder / name, ignore=ignore)
    shutil.copy(PROJECT / "Snakefile", folder)
    return folder


def run(folder, *command, check=True, **variables):
    """The copy's library is the one imported, so a test may edit it."""
    environment = {**os.environ, "PYTHONPATH": str(folder / "workflow" / "src"), **variables}
    done = subprocess.run(
        [sys.executable, "-m", *map(str, command)],
        cwd=folder,
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert not check or done.returncode == 0, done.stdout[-5000:]
    return done


def snakemake(folder, *arguments, config=(), **named):
    return run(folder, "snakemake", "--cores", "2", *arguments, "--config", "study=smoke", *config, **named)


def jobs(done):
    """How many jobs of each rule ran, the target rule aside."""
    names = re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):$", done.stdout, re.MULTILINE)
    return Counter(name for name in names if name not in ("all", "default"))


def replicate(folder, *arguments, **named):
    folder.mkdir(exist_ok=True)
    return run(folder, "domainsim", "replicate", *arguments, **named)
