# What a job reads: corpora, folds and runs.


def shared(pattern, **values):
    """An input that is made once for all members whose job for it would be the same.

    As with `expand`, a list among the `values` gives a list of files.
    """

    def paths(wildcards):
        filled = {**wildcards, **{name: evaluate(value, wildcards) for name, value in values.items()}}
        found = [SHARED_FILES.first_copy(path, wildcards.member) for path in expand(pattern, **filled)]
        return found if any(isinstance(value, (list, range)) for value in filled.values()) else found[0]

    return paths


def only_if(condition, files):
    """A list of input files, which is empty unless the condition holds."""
    return lambda wildcards: flattened(evaluate(files, wildcards), wildcards) if condition(wildcards) else []


def corpora_of(role):
    return shared("results/{member}/corpora/{corpus}.npz", corpus=setting(f"roles.{role}.corpora"))


def all_corpora(wildcards):
    names = corpus_names(config_of(wildcards))
    return shared("results/{member}/corpora/{corpus}.npz", corpus=names)(wildcards)


def each_fold(wildcards):
    return config_of(wildcards).folds.trained


def taggers_of(role):
    """The config's taggers, or its classifiers if the role's corpus has a label for each text."""

    def names(wildcards):
        facts = plan_of(wildcards.member)["roles"].get(role, {})
        return taggers_for(config_of(wildcards), facts.get("labels_texts", False))

    return names


def lead_tagger_of(role):
    return lambda wildcards: [headline_tagger(taggers_of(role)(wildcards), config_of(wildcards).lead_tagger)]


def other_sample(wildcards):
    """Tokens if the main corpus's domains are sampled to equal sentences, and the reverse."""
    return other_unit(config_of(wildcards).roles.main.equal)


def folds_of(role):
    pattern = "results/{member}/folds/{role}-{equal}.npz"
    return shared(pattern, role=role, equal=setting(f"roles.{role}.equal"))


def accuracies_of(role, taggers=None, equal=None):
    return shared(
        "results/{member}/runs/{role}-{equal}/{tagger}-{fold}.tsv",
        role=role,
        equal=equal or setting(f"roles.{role}.equal"),
        tagger=taggers or taggers_of(role),
        fold=each_fold,
    )


def distances_of(role, equal=None, fold=each_fold):
    pattern = "results/{member}/distances/{role}-{equal}/fold-{fold}.tsv"
    return shared(pattern, role=role, equal=equal or setting(f"roles.{role}.equal"), fold=fold)


def listable_files(wildcards):
    """Snakemake reads <> and {} in an input's name as its own notation. The digest still covers such a file."""
    return [path for path in OWN_FILES[wildcards.corpus] if not set(path) & set("<>{}")]


def own_content(wildcards):
    """A digest of a corpus's files. A download has none, as it may not be there yet: its date serves."""
    if wildcards.corpus == "bnc" and DOWNLOADS_BNC:
        return None
    return content_digest(wildcards.corpus, OWN_FILES[wildcards.corpus])
