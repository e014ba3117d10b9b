# The panel's members, and what the study takes from them.

# These are slow, and either serve only controls and sanity checks or use nearly all of the text. The panel
# runs them with its first seed alone, and the other seeds read those files through `of_first_seed`.
FIRST_SEED_ONLY = {
    "classify_instances",
    "run_conditional",
    "run_document_folds",
    "run_selection_controls",
    "run_stability",
}


def panel_plans(wildcards=None):
    """As inputs, these let Snakemake make all the plans at once, and not one after the other."""
    return [f"results/{member}/plan.json" for member in PANEL]


def first_seed_of(wildcards):
    """For a job on all seeds of a corpus: the wildcards of the member with the first seed."""
    return as_wildcards({"member": f"{wildcards.panel}/seed-{STUDY.seed}"})


def on_first_seed(function):
    return lambda wildcards: function(first_seed_of(wildcards))


def of_first_seed(pattern, **values):
    """As `shared`, for the output of a rule in `FIRST_SEED_ONLY`."""

    def paths(wildcards):
        if wildcards.member in SEED_MEMBERS:
            wildcards = first_seed_of(as_wildcards({"panel": wildcards.member.rpartition("/")[0]}))
        return shared(pattern, **values)(wildcards)

    return paths


def panel_twins(originals):
    """For `panel_seeds.smk`. All corpora of the panel have the same folds and shuffles."""
    member = as_wildcards({"member": SEED_MEMBERS[0]})
    loops = {
        "member": [f"{{panel}}/seed-{seed}" for seed in PANEL_SEEDS],
        "fold": each_fold(member),
        "batch": shuffle_batches(member),
        "group": range(GROUPS),
        "part": FEATURE_PARTS,
    }
    once = loops | {"member": loops["member"][:1]}
    return [
        Twin(name, rule, constraints, once if name in FIRST_SEED_ONLY else loops)
        for name, rule, constraints in originals
    ]


def first_panel_members():
    """For each corpus, the member with the first seed and the usual reading."""
    first = (STUDY.seed, DEFAULT_READING)
    return {folder: member for folder, member in PANEL.items() if (member.seed, member.reading) == first}


def panel_members_with(section):
    """The members whose data allows a section."""
    return [member for member in PANEL if section in plan_of(member)["run"]]


def explained_members():
    """The members that ran 3.4.2 with the dissertation's score, on which the panel's explanations rest."""
    members = panel_members_with("cross-domain")
    return [member for member in members if has_token_accuracy(plan_of(member)["roles"]["main"])]


def has_panel(wildcards):
    return bool(PANEL) and wildcards.member == RUN


def panel_tables():
    return tables_of(PANEL_PARTS, RUN) if PANEL else []


def panel_figures(kinds):
    return figures_of(PANEL_PARTS, kinds, RUN) if PANEL else []


def panel_evidence(wildcards):
    names = ["panel-verdicts", "panel-claims"] if has_panel(wildcards) else []
    return [f"results/{RUN}/tables/{name}.tsv" for name in names]


def reported_corpora(wildcards):
    """The member's own, and for the study those of its panel."""
    in_panel = {member.corpus for member in PANEL.values()} if has_panel(wildcards) else set()
    names = sorted({*corpus_names(config_of(wildcards)), *in_panel})
    return shared("results/{member}/corpora/{corpus}.npz", corpus=names)(wildcards)


def reported_tables(wildcards):
    judged = [f"results/{wildcards.member}/tables/{name}.tsv" for name in ("jackknife", "ratio-law")]
    return [*planned_tables(wildcards), *judged, *(panel_tables() if has_panel(wildcards) else [])]


def reported_figures(wildcards):
    overview = figures_of(["overview"], ["svg"], wildcards.member)
    return [*overview, *planned_figures(wildcards), *(panel_figures(["svg"]) if has_panel(wildcards) else [])]


def described_panel(wildcards):
    return [
        {
            "corpus": corpus_label(member.config, "main"),
            "language": manifest()[member.corpus].language if member.corpus in manifest() else "",
            "reading": member.reading,
            "seed": member.seed,
        }
        for member in PANEL.values()
    ]


def never_run(wildcards):
    """For a member of the panel: why some sections are no part of it, whatever the corpus."""
    reasons = {name: why_not_in_the_panel(section) for name, section in SECTIONS.items()}
    return {name: reason for name, reason in reasons.items() if reason and wildcards.member in PANEL}


def explained_tagger(wildcards=None):
    """The tagger that leads Table 3.3. All members of the panel have the same taggers and measures."""
    config = next(iter(PANEL.values())).config
    return headline_tagger(sorted(taggers_for(config, labels_texts=False)), config.lead_tagger)


def explained_measure(wildcards=None):
    measures = next(iter(PANEL.values())).config.measures
    return "kl" if "kl" in measures else measures[0]


def folds_as_distributed(wildcards):
    """This member's folds with the tags as distributed, if its corpus has that reading."""
    wanted = PANEL[wildcards.member].corpus, "tags-as-distributed"
    return [
        SHARED_FILES.first_copy(f"results/{folder}/folds/main-{member.config.roles.main.equal}.npz", folder)
        for folder, member in PANEL.items()
        if (member.corpus, member.reading) == wanted
    ]


def fitted_pairs(wildcards):
    return [f"results/{folder}/tables/pairs.tsv" for folder in explained_members()]


def document_pairs(wildcards):
    folders = [folder for folder in panel_members_with("ratio-law") if folder in first_panel_members()]
    return [f"results/{folder}/tables/document-pairs.tsv" for folder in folders]


def fitted_members(wildcards):
    members = [PANEL[folder] for folder in explained_members()]
    return [(corpus_label(member.config, "main"), member.reading) for member in members]


def explained_files(name):
    """A file of `explain_corpus` for each corpus, from the first of its seeds that the data allows."""

    def paths(wildcards):
        first = {}
        for folder in explained_members():
            if PANEL[folder].reading == DEFAULT_READING:
                first.setdefault(PANEL[folder].corpus, folder)
        return [f"results/{folder}/runs/explained/{name}.tsv" for folder in first.values()]

    return paths


def entity_runs(wildcards):
    """A file for each corpus of the panel that has entities, and could be fetched."""
    corpora = dict.fromkeys(PANEL[member].corpus for member in explained_members())
    names = [name for name in corpora if name in PUBLIC and PUBLIC[name].entities]
    return expand("results/{member}/runs/entities/{corpus}.tsv", member=wildcards.member, corpus=names)
