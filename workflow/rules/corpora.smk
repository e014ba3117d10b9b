# From sources to corpus files, and the plan of what can be done with them.
#
# A download is flagged `update`, or Snakemake would delete it before a forced run that may then be offline.

PUBLIC = {name: entry for name, entry in manifest().items() if name not in OWN_FILES}
REQUIRED = [name for name in corpus_names(STUDY) if name in PUBLIC and not PUBLIC[name].optional]
OPTIONAL = [name for name in PUBLIC if name not in REQUIRED]
MISSING = missing_corpora(STUDY)
DOWNLOADS_BNC = wants_download(STUDY.bnc, STUDY.accept_licence)


if REQUIRED:

    rule fetch:
        """Get the public corpora. Their digests fix the result, so no edit reruns this."""
        output:
            archives=[update(f"resources/corpora/{name}.zip") for name in REQUIRED],
        log:
            "resources/corpora/fetch.log",
        priority: READING
        localrule: True
        conda:
            ENVIRONMENT
        params:
            job={
                "function": "domainsim.replication.study.fetching:fetch_required",
                "arguments": {"digests": {name: PUBLIC[name].digest for name in REQUIRED}},
            },
        script:
            JOB_SCRIPT


if DOWNLOADS_BNC:

    rule fetch_bnc:
        """Download the BNC. The config has been checked for the user's consent."""
        output:
            archive=update(DOWNLOADED_BNC),
        log:
            "resources/corpora/bnc.log",
        priority: READING
        localrule: True
        conda:
            ENVIRONMENT
        params:
            job={
                "function": "domainsim.replication.study.fetching:fetch_bnc",
                "arguments": {"url": STUDY.bnc_url},
            },
        script:
            JOB_SCRIPT


rule fetch_optional:
    """Try to get a corpus that the study can do without, and note whether that worked."""
    output:
        archive=update("resources/corpora/{corpus}.zip"),
        receipt="resources/corpora/{corpus}.json",
    log:
        "resources/corpora/{corpus}.log",
    wildcard_constraints:
        corpus=any_of(OPTIONAL),
    priority: READING
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=lambda wildcards: {
            "function": "domainsim.replication.study.fetching:fetch_optional",
            "arguments": {"attempt": fetch_attempt(wildcards.corpus)},
        },
    script:
        JOB_SCRIPT


rule extract:
    """Read a public corpus, with the tags and domains that the manifest gives it."""
    input:
        archive="resources/corpora/{corpus}.zip",
        receipts=only_if(lambda wildcards: wildcards.corpus in OPTIONAL, "resources/corpora/{corpus}.json"),
    output:
        corpus_file="results/{member}/corpora/{corpus}.npz",
    log:
        "results/{member}/logs/extract/{corpus}.log",
    wildcard_constraints:
        corpus=any_of(PUBLIC),
        member=any_of(MEMBERS),
    priority: READING
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 30),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.study.corpus_jobs:read_public",
            entry=manifest_entry,
        ),
    script:
        JOB_SCRIPT


rule read_own:
    """Read a corpus from the path that the config gives."""
    input:
        listable_files,
    output:
        corpus_file="results/{member}/corpora/{corpus}.npz",
    log:
        "results/{member}/logs/read_own/{corpus}.log",
    benchmark:
        "results/{member}/benchmarks/read_own/{corpus}.tsv"
    wildcard_constraints:
        corpus=any_of(OWN_FILES),
        member=any_of(MEMBERS),
    priority: READING
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=memory(1000, 1),
        runtime=minutes(10, 0.003),
    params:
        job=job(
            "domainsim.replication.study.corpus_jobs:read_own",
            path=lambda wildcards: own_source(STUDY, wildcards.corpus)[0],
            reading=lambda wildcards: own_source(STUDY, wildcards.corpus)[1].model_dump(),
        ),
        content=own_content,
    script:
        JOB_SCRIPT


rule note_missing:
    """Stand in for the licensed corpus that was not given, so that the plan can say why sections are left out."""
    output:
        corpus_file="results/{member}/corpora/{corpus}.npz",
    log:
        "results/{member}/logs/note_missing/{corpus}.log",
    wildcard_constraints:
        corpus=any_of(MISSING),
        member=any_of(MEMBERS),
    priority: READING
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.study.corpus_jobs:note_missing",
            reason=lambda wildcards: MISSING[wildcards.corpus],
        ),
    script:
        JOB_SCRIPT


rule generate:
    """Make a synthetic corpus from the seed."""
    output:
        corpus_file="results/{member}/corpora/{corpus}.npz",
    log:
        "results/{member}/logs/generate/{corpus}.log",
    wildcard_constraints:
        corpus=any_of(STUDY.generated),
        member=any_of(MEMBERS),
    priority: READING
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(1000),
        runtime=minutes(10),
    params:
        job=job(
            "domainsim.replication.study.generating:write_generated",
            settings=setting("generated.{corpus}"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT


checkpoint plan:
    """Look at the corpora, and decide which sections they allow."""
    input:
        corpora=all_corpora,
    output:
        plans=["results/{member}/plan.json"],
    log:
        "results/{member}/logs/plan.log",
    wildcard_constraints:
        member=any_of(member for member in MEMBERS if member not in SEED_MEMBERS),
    priority: READING
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        job=planning(seeds=lambda wildcards: [config_of(wildcards).seed]),
    script:
        JOB_SCRIPT


if not rules.plan.output[0].startswith("results/"):
    raise WorkflowError(
        "domainsim cannot be a module with a `prefix`. Remove it: all that it writes is in results/<study>/ "
        "and resources/corpora/."
    )


checkpoint plan_in_panel:
    """Decide which sections a corpus of the panel allows under every seed."""
    input:
        corpora=on_first_seed(all_corpora),
    output:
        plans=expand("results/{{panel}}/seed-{seed}/plan.json", seed=PANEL_SEEDS),
    log:
        "results/{panel}/logs/plan.log",
    priority: READING
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        job=on_first_seed(planning(seeds=PANEL_SEEDS)),
    script:
        JOB_SCRIPT


rule refuse:
    """Say why a result that was asked for by name cannot be made from this data."""
    output:
        impossible="results/{member}/impossible/{section}",
    log:
        "results/{member}/logs/refuse/{section}.log",
    wildcard_constraints:
        member=any_of(MEMBERS),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.study.plan:refuse",
            reason=lambda wildcards: obstacle_to(wildcards.section, wildcards.member),
        ),
    script:
        JOB_SCRIPT
