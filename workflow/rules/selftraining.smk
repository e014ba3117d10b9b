rule selftraining_sample:
    """Sample the main corpus's domains to equal tokens."""
    input:
        corpora=corpora_of("main"),
    output:
        sample="results/{member}/folds/selftraining.npz",
        domains="results/{member}/folds/selftraining-domains.json",
    log:
        "results/{member}/logs/selftraining_sample.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 3),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.selftraining.sample:write_sample",
            role=domains_of("main"),
            named=setting("named_domains"),
            tokens=setting("selftraining.tokens"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT


rule run_selftraining:
    """For some of the training domains: add each other domain with own and with gold labels, and test."""
    input:
        sample=shared("results/{member}/folds/selftraining.npz"),
    output:
        runs="results/{member}/runs/selftraining/group-{group}.tsv",
    log:
        "results/{member}/logs/run_selftraining/{group}.log",
    benchmark:
        "results/{member}/benchmarks/run_selftraining/{group}.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 12),
        runtime=minutes(5, 0.1),
    params:
        job=job(
            "domainsim.replication.sections.selftraining.runs:write_runs",
            model=tagger("mbt"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT


rule selftraining_distances:
    """Measure the distances that the advice on self-training is based on."""
    input:
        sample=shared("results/{member}/folds/selftraining.npz"),
    output:
        pairs="results/{member}/distances/selftraining/pairs.tsv",
        triples="results/{member}/distances/selftraining/triples.tsv",
    log:
        "results/{member}/logs/selftraining_distances.log",
    benchmark:
        "results/{member}/benchmarks/selftraining_distances.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 22),
        runtime=minutes(5, 0.01),
    params:
        job=job(
            "domainsim.replication.sections.selftraining.distances:write_distances",
            measures=setting("measures"),
            options=setting("measure_options"),
            uses=[measure_code(setting("measures")), measure_code([DEFAULT_MEASURE])],
        ),
    script:
        JOB_SCRIPT


rule selftraining:
    """Score each measure's advice against what self-training did."""
    input:
        if_allowed("selftraining"),
        runs=shared("results/{member}/runs/selftraining/group-{group}.tsv", group=range(GROUPS)),
        pairs=shared("results/{member}/distances/selftraining/pairs.tsv"),
        triples=shared("results/{member}/distances/selftraining/triples.tsv"),
        domains=shared("results/{member}/folds/selftraining-domains.json"),
        fits="results/{member}/tables/table-3.4.tsv",
    output:
        results=results_of("selftraining"),
    log:
        "results/{member}/logs/selftraining.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.sections.selftraining.tables:write_results",
            gain=setting("selftraining.gain"),
            label=label_of("main"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT
