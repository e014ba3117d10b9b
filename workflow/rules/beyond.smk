# Past the dissertation: prediction on unseen domains, and how sure each verdict is.


rule run_prediction:
    input:
        folds=lambda wildcards: folds_file(wildcards.role),
    output:
        runs=f"{RESULTS}/runs/prediction/{{role}}.tsv",
    log:
        f"{RESULTS}/logs/run_prediction/{{role}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/run_prediction/{{role}}.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(700, 16),
        runtime=minutes(10, 2),
    params:
        settings=settings(
            "run_prediction",
            "seed",
            "folds.train_on",
            "prediction.test_folds",
            taggers={name: configured_tagger(STUDY, name)[0] for name in STUDY.taggers},
            uses=[
                *(code for name in STUDY.taggers for code in configured_tagger(STUDY, name)[1]),
                *measure_code([measure_ids.PREDICTED_TAGS]),
            ],
        ),
    script:
        "../scripts/run_prediction.py"


rule run_ranking:
    input:
        corpora=lambda wildcards: corpus_files(wildcards.role),
    output:
        runs=f"{RESULTS}/runs/ranking/{{role}}.tsv",
    log:
        f"{RESULTS}/logs/run_ranking/{{role}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 4),
        runtime=minutes(5),
    params:
        settings=lambda wildcards: settings(
            "run_ranking",
            "seed",
            role=role_settings(wildcards.role),
            corpus=corpus_label(STUDY, wildcards.role),
            **with_tagger(measures=measure_ids.RANKING),
        ),
    script:
        "../scripts/run_ranking.py"


rule prediction:
    input:
        runs=lambda wildcards: expand(rules.run_prediction.output.runs, role=contest_roles()),
        rankings=lambda wildcards: expand(rules.run_ranking.output.runs, role=contest_roles()),
        distances=lambda wildcards: [run_files(role)["distances"][0] for role in contest_roles()],
    output:
        outputs_of("prediction"),
    log:
        f"{RESULTS}/logs/prediction.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    params:
        settings=settings(
            "prediction",
            "seed",
            "prediction.test_folds",
            corpora={role: corpus_label(STUDY, role) for role in ROLES},
        ),
    script:
        "../scripts/prediction.py"


rule unknown_rate:
    input:
        folds=folds_file("main"),
        runs=run_files("main", taggers=HEADLINE_TAGGER)["runs"],
    output:
        table=f"{RESULTS}/tables/unknown-rate.tsv",
    log:
        f"{RESULTS}/logs/unknown_rate.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 8),
        runtime=minutes(5),
    params:
        settings=settings(
            "unknown_rate",
            "folds.train_on",
            corpus=corpus_label(STUDY, "main"),
            uses=measure_code(measure_ids.UNKNOWN_RATE),
        ),
    script:
        "../scripts/unknown_rate.py"


# A variant is the whole study under another config, so it is a run of this workflow in a folder of its own.
rule run_variant:
    input:
        plan=rules.plan.output.plan,
        corpora=[f"{RESULTS}/corpora/{name}.npz" for name in CORPORA],
    output:
        claims=f"{RESULTS}/robustness/{{variant}}.tsv",
    log:
        f"{RESULTS}/logs/run_variant/{{variant}}.log",
    wildcard_constraints:
        variant=any_of(variants(STUDY)),
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=memory(2000, 12),
        runtime=minutes(60, 5),
    params:
        settings=lambda wildcards: settings(
            "run_variant", config=variant_config(wildcards.variant), uses=all_code()
        ),
    script:
        "../scripts/run_variant.py"


rule robustness:
    input:
        unpack(report_inputs),
        variants=expand(rules.run_variant.output.claims, variant=variants(STUDY)),
        unknown_rate=lambda wildcards: rules.unknown_rate.output.table if "cross-domain" in planned() else [],
    output:
        table=f"{RESULTS}/tables/robustness.tsv",
        page=f"{RESULTS}/report-robustness.html",
    log:
        f"{RESULTS}/logs/robustness.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("robustness", config=STUDY.model_dump(), uses=[*TEMPLATES, *PUBLISHED]),
    script:
        "../scripts/robustness.py"
