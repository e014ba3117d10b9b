"""The real `mbt` and `timbl`."""

import os
import shutil
import subprocess

import pytest

from support.corpora import write_mbt


def require(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    if missing:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"needs {' and '.join(missing)} (Debian packages mbt and timbl)")


def call(folder, *command):
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    return subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True).stdout


def timbl_flags(settings):
    ignored = f":I{','.join(map(str, settings.ignore))}" if settings.ignore else ""
    weighting = ["none", "gain-ratio", "information-gain"].index(settings.weighting)
    if settings.algorithm == "igtree":
        return ["-a1", f"-w{weighting}", *([f"-mO{ignored}"] if ignored else [])]
    return [
        "-a0",
        f"-w{weighting}",
        f"-m{settings.metric[0].upper()}{ignored}",
        f"-k{settings.k}",
        "-dID" if settings.vote == "inverse-distance" else "-dZ",
        *([f"-L{settings.mvdm_min_count}"] if settings.mvdm_min_count > 1 else []),
    ]


def write_instances(path, values, labels):
    """An unseen value, -1, is written like any other: training just never has it."""
    rows = zip(*values.tolist(), labels.tolist(), strict=True)
    path.write_text("".join(" ".join(f"v{value}" for value in row) + "\n" for row in rows))


def run_timbl(folder, values, labels, queries, settings):
    require("timbl")
    write_instances(folder / "train", values, labels)
    write_instances(folder / "test", queries, labels[:1].repeat(queries.shape[1]))
    call(folder, "timbl", "-FColumns", "-f", "train", "-t", "test", "-o", "out", *timbl_flags(settings))
    return [int(line.split()[-1][1:]) for line in (folder / "out").read_text().splitlines()]


def mbtg_command(settings):
    command = ["mbtg", "-T", "train", "-p", settings.known_pattern, "-P", settings.unknown_pattern]
    command += ["-%", str(settings.ambitag_percent), "-M", str(settings.frequent_words)]
    learners = ["+vS", "K:", *timbl_flags(settings.known), "U:", *timbl_flags(settings.unknown)]
    return [*command, "-n", str(settings.rare_count), "-O" + " ".join(learners)]


def mbt_tags(output):
    return [line.split("\t")[-1] for line in output.decode().split("\n") if "\t" in line]


def run_mbt(folder, train, test, settings):
    require("mbtg", "mbt")
    write_mbt(train, folder / "train")
    write_mbt(test, folder / "test")
    call(folder, *mbtg_command(settings))
    return mbt_tags(call(folder, "mbt", "-s", "train.settings", "-T", "test"))
