# From sources to corpus files, and the plan of what can be done with them.

FETCHED = [name for name in CORPORA if name in manifest()]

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


rule extract:
    input:
        archive="resources/corpora/{corpus}.zip",
    output:
        corpus=f"{RESULTS}/corpora/{{corpus}}.npz",
    log:
        f"{RESULTS}/logs/extract/{{corpus}}.log",
    wildcard_constraints:
        corpus="|".join(manifest()),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 30),
        runtime=minutes(5),
    params:
        settings=lambda wildcards: settings("extract", entry=manifest()[wildcards.corpus].model_dump()),
    script:
        "../scripts/extract.py"


if STUDY.generated:

    rule generate:
        output:
            corpus=f"{RESULTS}/corpora/{{corpus}}.npz",
        log:
            f"{RESULTS}/logs/generate/{{corpus}}.log",
        wildcard_constraints:
            corpus="|".join(STUDY.generated),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=memory(2000),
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
        mem_mb=memory(500, 6),
        runtime=minutes(5),
    params:
        settings=settings("plan", "seed", "folds", roles={role: role_settings(role) for role in ROLES}),
    script:
        "../scripts/plan.py"
