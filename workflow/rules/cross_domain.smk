from domainsim.replication.sections.cross_domain.settings import UNKNOWN_RATE_MEASURES


rule cross_domain:
    """Fit accuracy to each measure, over all pairs of domains and for each test domain."""
    input:
        if_allowed("cross-domain"),
        accuracies=accuracies_of("main"),
        distances=distances_of("main"),
        other_accuracies=only_if(
            has_other_sample, accuracies_of("main", lead_tagger_of("main"), other_sample)
        ),
        other_distances=only_if(has_other_sample, distances_of("main", other_sample)),
        folds=folds_of("main"),
    output:
        results=results_of("cross-domain"),
    log:
        "results/{member}/logs/cross_domain.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 8),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.cross_domain.tables:write_results",
            equal=setting("roles.main.equal"),
            plotted=setting("cross_domain.plotted"),
            label=label_of("main"),
            lead=setting("lead_tagger"),
            settings=setting("folds"),
            options=setting("measure_options"),
            uses=measure_code(UNKNOWN_RATE_MEASURES),
        ),
    script:
        JOB_SCRIPT


rule unknown_rate:
    """For the target `robustness`: set Rényi against the plain share of unknown tokens."""
    input:
        folds=folds_of("main"),
        accuracies=accuracies_of("main", lead_tagger_of("main")),
    output:
        table="results/{member}/tables/unknown-rate.tsv",
    log:
        "results/{member}/logs/unknown_rate.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 8),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.cross_domain.unknown_rate:write_unknown_rate",
            train_on=setting("folds.train_on"),
            label=label_of("main"),
            uses=measure_code(UNKNOWN_RATE_MEASURES),
        ),
    script:
        JOB_SCRIPT
