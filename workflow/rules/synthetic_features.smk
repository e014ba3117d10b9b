rule omit_synthetic_features:
    """Generate instances with good, bad and random features, and classify them without each."""
    output:
        draws="results/{member}/runs/synthetic-features/draws.tsv",
        one_omitted="results/{member}/runs/synthetic-features/one-omitted.tsv",
        four_omitted="results/{member}/runs/synthetic-features/four-omitted.tsv",
    log:
        "results/{member}/logs/omit_synthetic_features.log",
    benchmark:
        "results/{member}/benchmarks/synthetic_features.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.synthetic_features.runs:write_runs",
            settings=setting("synthetic_features"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT


rule synthetic_features:
    """Average each design over its draws."""
    input:
        draws=shared("results/{member}/runs/synthetic-features/draws.tsv"),
        one_omitted=shared("results/{member}/runs/synthetic-features/one-omitted.tsv"),
        four_omitted=shared("results/{member}/runs/synthetic-features/four-omitted.tsv"),
    output:
        results=results_of("synthetic-features"),
    log:
        "results/{member}/logs/synthetic_features.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.synthetic_features.tables:write_results"),
    script:
        JOB_SCRIPT
