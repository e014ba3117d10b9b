from domainsim.replication.sections.prediction.settings import ON_PREDICTED_TAGS, RANKING_MEASURES


rule run_prediction:
    """For each tagger and pair of a role's domains: the accuracy, and each estimate of it."""
    input:
        folds=folds_of("{role}"),
    output:
        runs="results/{member}/runs/prediction/{role}.tsv",
    log:
        "results/{member}/logs/run_prediction/{role}.log",
    benchmark:
        "results/{member}/benchmarks/run_prediction/{role}.tsv"
    priority: lambda wildcards: AFTER_THE_STUDY if PANEL else LONG + 1 if wildcards.role == "main" else 0
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 13),
        runtime=minutes(5, 0.15),
    params:
        job=job(
            "domainsim.replication.sections.prediction.runs:write_runs",
            train_on=setting("folds.train_on"),
            test_folds=setting("prediction.test_folds"),
            models=all_taggers,
            seed=setting("seed"),
            uses=measure_code([ON_PREDICTED_TAGS]),
        ),
    script:
        JOB_SCRIPT


rule run_ranking:
    """See how often the nearest of a role's domains is the best one to train on."""
    input:
        corpora=corpora_of("{role}"),
    output:
        runs="results/{member}/runs/ranking/{role}.tsv",
    log:
        "results/{member}/logs/run_ranking/{role}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 3.5),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.prediction.ranking:write_ranking",
            role_settings=domains_of("{role}"),
            model=tagger("mbt"),
            label=label_of("{role}"),
            seed=setting("seed"),
            uses=measure_code(RANKING_MEASURES),
        ),
    script:
        JOB_SCRIPT


rule prediction:
    """Hold the contest: each method predicts a domain that its fit has not seen."""
    input:
        if_allowed("prediction"),
        runs=shared("results/{member}/runs/prediction/{role}.tsv", role=contest_roles),
        rankings=shared("results/{member}/runs/ranking/{role}.tsv", role=contest_roles),
        distances=lambda wildcards: [
            distances_of(role, fold=0)(wildcards) for role in contest_roles(wildcards)
        ],
    output:
        results=results_of("prediction"),
    log:
        "results/{member}/logs/prediction.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.prediction.tables:write_results",
            labels=role_labels,
            test_folds=setting("prediction.test_folds"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT
