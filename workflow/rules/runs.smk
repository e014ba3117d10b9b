# Equal-sized samples and their folds; then accuracy and distance for every pair of folds.
#
# A job trains on one fold of every domain. Jobs are then of equal size, and known before the domains are.


rule cut_folds:
    input:
        corpora=lambda wildcards: corpus_files(wildcards.role),
    output:
        folds=f"{RESULTS}/folds/{{role}}-{{equal}}.npz",
    log:
        f"{RESULTS}/logs/cut_folds/{{role}}-{{equal}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        settings=lambda wildcards: settings(
            "cut_folds", "seed", "folds.count", "folds.unit", role=role_settings(wildcards.role)
        ),
    script:
        "../scripts/cut_folds.py"


rule run_tagger:
    input:
        folds=rules.cut_folds.output.folds,
    output:
        runs=f"{RESULTS}/runs/{{role}}-{{equal}}/{{tagger}}-{{fold}}.tsv",
    log:
        f"{RESULTS}/logs/run_tagger/{{role}}-{{equal}}-{{tagger}}-{{fold}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/run_tagger/{{role}}-{{equal}}-{{tagger}}-{{fold}}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 16),
        runtime=minutes(5, 0.8),
    params:
        settings=lambda wildcards: settings(
            "run_tagger",
            "folds.train_on",
            **with_tagger(wildcards.tagger),
        ),
    script:
        "../scripts/run_tagger.py"


rule measure_distances:
    input:
        folds=rules.cut_folds.output.folds,
    output:
        distances=f"{RESULTS}/distances/{{role}}-{{equal}}/fold-{{fold}}.tsv",
    log:
        f"{RESULTS}/logs/measure_distances/{{role}}-{{equal}}-{{fold}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/measure_distances/{{role}}-{{equal}}-{{fold}}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 6),
        runtime=minutes(5, 0.03),
    params:
        settings=settings(
            "measure_distances",
            "folds.train_on",
            "measures",
            "measure_options",
            uses=measure_code(STUDY.measures),
        ),
    script:
        "../scripts/measure_distances.py"
