rule second_corpus:
    """Try the measures, and the main corpus's models, on the second corpus."""
    input:
        if_allowed("transfer"),
        accuracies=accuracies_of("second", lead_tagger_of("second")),
        distances=distances_of("second"),
        weights="results/{member}/runs/combined-weights.tsv",
    output:
        results=results_of("transfer"),
    log:
        "results/{member}/logs/second_corpus.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.transfer.tables:write_results", label=label_of("second")),
    script:
        JOB_SCRIPT
