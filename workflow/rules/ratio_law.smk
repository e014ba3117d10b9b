from domainsim.replication.sections.ratio_law import settings as ratio_law_settings


rule run_document_folds:
    """Cut the main sample into folds by document. Train on some of them in turn, and test on all others."""
    input:
        folds=folds_of("main"),
    output:
        runs="results/{member}/runs/by-document/group-{group}.tsv",
    log:
        "results/{member}/logs/run_document_folds/{group}.log",
    benchmark:
        "results/{member}/benchmarks/run_document_folds/{group}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 10),
        runtime=minutes(5, 0.25),
    params:
        job=job(
            "domainsim.replication.sections.ratio_law.runs:write_runs",
            train_on=setting("folds.train_on"),
            models=ratio_law_taggers,
            seed=setting("seed"),
            uses=measure_code(ratio_law_settings.MEASURES),
        ),
    script:
        JOB_SCRIPT


rule ratio_law:
    """Average the runs of each pair of domains, and divide by those of the test domain on itself."""
    input:
        if_allowed("ratio-law"),
        runs=of_first_seed("results/{member}/runs/by-document/group-{group}.tsv", group=range(GROUPS)),
    output:
        results=results_of("ratio-law"),
    log:
        "results/{member}/logs/ratio_law.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.ratio_law.tables:write_results", label=label_of("main")),
    script:
        JOB_SCRIPT
