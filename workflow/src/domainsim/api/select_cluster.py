"""Have Snakemake score each file of a pool as a job, wherever a profile sends it."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from domainsim.api.launch import snakemake_command, snakemake_environment
from domainsim.api.reader import Reader
from domainsim.api.select_request import Request
from domainsim.errors import DomainsimError, input_error
from domainsim.files import PROJECT, write_json
from domainsim.io.output import open_output
from domainsim.io.shards import Shard
from domainsim.methods.selection.score_file import ScoreFile, write_scores
from domainsim.methods.selection.shard_jobs import ShardFile
from domainsim.progress import paused


def score_on_cluster(
    shards: Sequence[Shard],
    digests: Sequence[str],
    target: list[str],
    signature: str,
    request: Request,
    reader: Reader,
) -> None:
    """Write the request's file of scores. The jobs work in a folder beside it, which stays if they fail."""
    assert request.scores_file
    assert request.profile
    folder = request.scores_file.absolute().with_name(f"{request.scores_file.name}.{signature[:12]}.work")
    settings = {
        "shards": [_file_of(*pair).model_dump(mode="json") for pair in zip(shards, digests, strict=True)],
        "lowercase": request.options.lowercase,
        "reading": dict(reader.options),
    }
    # Any other name is left to Snakemake, which looks among the profiles that the user has installed.
    profiles = [one for one in (request.profile, PROJECT / "profiles" / request.profile) if one.is_dir()]
    flags = ["--profile", str(profiles[0].absolute() if profiles else request.profile), "--keep-going"]
    if request.asked_jobs or request.profile == Path("default"):
        flags += ["--jobs", str(request.asked_jobs or request.jobs)]
    if not (folder / "target.json").exists():  # a newer file would make every job run again
        write_json(folder / "target.json", target)

    command = snakemake_command(
        PROJECT / "workflow/rules/select_shards.smk", settings, folder, [*flags, *request.snakemake_arguments]
    )
    with paused():
        status = subprocess.call(command, env=snakemake_environment(folder), stdout=sys.__stderr__)
    parts = [folder / f"scores/{number}.parquet" for number in range(len(shards))]
    if status or not all(map(Path.exists, parts)):
        raise DomainsimError(
            f"the jobs did not all finish, and their logs are in {folder / 'logs'}. Run again to resume."
        )
    with open_output(request.scores_file) as file:
        batches = (batch for part in parts for batch in ScoreFile(part).batches())
        write_scores(file, batches, ScoreFile(parts[0]).word_weights(), signature)
    shutil.rmtree(folder, ignore_errors=True)


def _file_of(shard: Shard, digest: str) -> ShardFile:
    source = shard.source
    if not source or source.content is not None:
        raise input_error(shard.origin.name, "cannot be opened by a job. Unpack its archive into a folder.")
    return ShardFile(
        name=source.name,
        path=source.path.absolute(),
        member=source.member,
        size=source.stored_size(),
        digest=digest,
    )
