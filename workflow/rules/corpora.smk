# From sources to corpus files, and the plan of what can be done with them.

PUBLIC = {name: entry for name, entry in manifest().items() if name not in OWN_FILES}
FETCHED = [name for name in CORPORA if name in PUBLIC and not PUBLIC[name].optional]

if FETCHED:

    rule fetch:
        output:
            expand("resources/corpora/{name}.zip", name=FETCHED),
        log:
            "resources/corpora/fetch.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            # The digests fix the result, so a change of code is no reason to download again.
            settings={name: manifest()[name].digest for name in FETCHED},
        script:
            "../scripts/fetch.py"


rule fetch_optional:
    output:
        archive="resources/corpora/{corpus}.zip",
        receipt="resources/corpora/{corpus}.json",
    log:
        "resources/corpora/{corpus}.log",
    wildcard_constraints:
        corpus=any_of(name for name, entry in PUBLIC.items() if entry.optional),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=fetch_attempt,
    script:
        "../scripts/fetch_optional.py"


rule extract:
    input:
        archive="resources/corpora/{corpus}.zip",
        receipt=lambda wildcards: (
            rules.fetch_optional.output.receipt if PUBLIC[wildcards.corpus].optional else []
        ),
    output:
        corpus=f"{RESULTS}/corpora/{{corpus}}.npz",
    log:
        f"{RESULTS}/logs/extract/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(PUBLIC),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 30),
        runtime=minutes(5),
    params:
        settings=lambda wildcards: settings("extract", entry=manifest()[wildcards.corpus].model_dump()),
    script:
        "../scripts/extract.py"


rule read_own:
    input:
        lambda wildcards: list(filter(is_plain, OWN_FILES[wildcards.corpus])),
    output:
        corpus=f"{RESULTS}/corpora/{{corpus}}.npz",
    log:
        f"{RESULTS}/logs/read_own/{{corpus}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/read_own/{{corpus}}.tsv"
    wildcard_constraints:
        corpus=any_of(OWN_FILES),
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=memory(1000, 1),
        runtime=minutes(10, 0.01),
    params:
        settings=lambda wildcards: settings(
            "read_own",
            path=own_paths(STUDY)[wildcards.corpus],
            reading=STUDY.reading.model_dump() if wildcards.corpus == "custom" else {},
            unlisted=[file for file in OWN_FILES[wildcards.corpus] if not is_plain(file)],
            uses=[Path(file) for file in OWN_FILES[wildcards.corpus] if not is_plain(file)],
        ),
    script:
        "../scripts/read_own.py"


rule generate:
    output:
        corpus=f"{RESULTS}/corpora/{{corpus}}.npz",
    log:
        f"{RESULTS}/logs/generate/{{corpus}}.log",
    wildcard_constraints:
        corpus=any_of(STUDY.generated),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(1000),
        runtime=minutes(10),
    params:
        settings=lambda wildcards: settings(
            "generate", "seed", generated=STUDY.generated[wildcards.corpus].model_dump()
        ),
    script:
        "../scripts/generate.py"


checkpoint plan:
    input:
        **{role: corpus_files(role) for role in ROLES},
    output:
        plan=f"{RESULTS}/plan.json",
    log:
        f"{RESULTS}/logs/plan.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 5),
        runtime=minutes(5),
    params:
        settings=settings(
            "plan",
            "seed",
            "folds",
            "sections",
            "generated",
            roles={role: role_settings(role) for role in ROLES},
        ),
    script:
        "../scripts/plan.py"
