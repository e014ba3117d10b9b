# The tagger `encoder`, and the comparison of 5.3. No default target needs these, as they need torch.


rule encode_sample:
    """Give each token of a sample its vector from the pretrained model."""
    input:
        folds=shared("results/{member}/folds/{role}-{equal}.npz"),
    output:
        vectors="results/{member}/vectors/{role}-{equal}.npy",
    log:
        "results/{member}/logs/encode_sample/{role}-{equal}.log",
    benchmark:
        "results/{member}/benchmarks/encode_sample/{role}-{equal}.tsv"
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(3000, 10),
        runtime=minutes(15, 3),
    params:
        job=job(
            "domainsim.replication.study.encoding:write_vectors",
            model=setting("encoder.model"),
            layers=setting("encoder.layers"),
            uses=encoder_files,
        ),
    script:
        JOB_SCRIPT


rule run_encoder:
    """As `run_tagger`, but from the stored vectors."""
    input:
        folds=shared("results/{member}/folds/{role}-{equal}.npz"),
        vectors=shared("results/{member}/vectors/{role}-{equal}.npy"),
    output:
        accuracies="results/{member}/runs/{role}-{equal}/{tagger}-{fold}.tsv",
    log:
        "results/{member}/logs/run_encoder/{role}-{equal}-{tagger}-{fold}.log",
    wildcard_constraints:
        tagger="encoder",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(800, 0.1),
        runtime=minutes(5, 0.005),
    params:
        job=job(
            "domainsim.replication.study.encoder_runs:write_accuracies",
            train_on=setting("folds.train_on"),
            ridge=setting("encoder.ridge"),
            metric=setting("metric"),
        ),
    script:
        JOB_SCRIPT


rule embedding_distances:
    """Measure KL, and the distance between mean vectors, for every pair of folds."""
    input:
        folds=shared("results/{member}/folds/{role}-{equal}.npz"),
        vectors=shared("results/{member}/vectors/{role}-{equal}.npy"),
    output:
        distances="results/{member}/distances/{role}-{equal}/embedding.tsv",
    log:
        "results/{member}/logs/embedding_distances/{role}-{equal}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 0.1),
        runtime=minutes(5, 0.002),
    params:
        job=job(
            "domainsim.replication.study.encoder_runs:write_distances",
            trained=lambda wildcards: list(each_fold(wildcards)),
            train_on=setting("folds.train_on"),
            options=setting("measure_options"),
            uses=measure_code(["kl"]),
        ),
    script:
        JOB_SCRIPT


rule encoder_fits:
    """Fit the accuracy of the encoder and of the memory-based tagger to both distances."""
    input:
        if_allowed("cross-domain"),
        accuracies=accuracies_of("main", ["encoder", "mbt"]),
        distances=shared(
            "results/{member}/distances/main-{equal}/embedding.tsv", equal=setting("roles.main.equal")
        ),
    output:
        results=results_of("encoder"),
    log:
        "results/{member}/logs/encoder_fits.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.sections.encoder.tables:write_results",
            label=label_of("main"),
        ),
    script:
        JOB_SCRIPT
