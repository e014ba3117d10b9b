# The runs that several sections share: accuracy and distance for every pair of folds.
#
# A job trains on one fold of every domain. Jobs are then of equal size, and known before the domains are.


rule cut_folds:
    """Sample a role's domains to equal sentences or equal tokens, and cut each into folds."""
    input:
        corpora=corpora_of("{role}"),
    output:
        folds="results/{member}/folds/{role}-{equal}.npz",
    log:
        "results/{member}/logs/cut_folds/{role}-{equal}.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.study.folding:write_folds",
            role_settings=setting("roles.{role}"),
            count=setting("folds.count"),
            unit=setting("folds.unit"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT


rule run_tagger:
    """Train a tagger on one fold of every domain, and score each model on all other folds."""
    input:
        folds=shared("results/{member}/folds/{role}-{equal}.npz"),
    output:
        accuracies="results/{member}/runs/{role}-{equal}/{tagger}-{fold}.tsv",
    log:
        "results/{member}/logs/run_tagger/{role}-{equal}-{tagger}-{fold}.log",
    benchmark:
        "results/{member}/benchmarks/run_tagger/{role}-{equal}-{tagger}-{fold}.tsv"
    wildcard_constraints:
        tagger=r"(?!encoder-\d+\.)[\w-]+",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 10),
        runtime=minutes(5, 0.06),
    params:
        job=job(
            "domainsim.replication.study.tagging_runs:write_accuracies",
            train_on=setting("folds.train_on"),
            model=tagger("{tagger}"),
            metric=setting("metric"),
        ),
    script:
        JOB_SCRIPT


rule measure_distances:
    """Apply every measure to the same pairs of folds."""
    input:
        folds=shared("results/{member}/folds/{role}-{equal}.npz"),
    output:
        distances="results/{member}/distances/{role}-{equal}/fold-{fold}.tsv",
    log:
        "results/{member}/logs/measure_distances/{role}-{equal}-{fold}.log",
    benchmark:
        "results/{member}/benchmarks/measure_distances/{role}-{equal}-{fold}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 6),
        runtime=minutes(5, 0.005),
    params:
        job=job(
            "domainsim.replication.study.distance_runs:write_distances",
            train_on=setting("folds.train_on"),
            measures=setting("measures"),
            options=setting("measure_options"),
            uses=measure_code(setting("measures")),
            ignores_tags=measures_ignore_tags,
        ),
    script:
        JOB_SCRIPT
