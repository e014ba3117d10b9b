# What a job is told: its function and arguments, and its memory and time.


class WithCode(NamedTuple):
    """An argument that names code, such as a tagger, so that the job depends on that code too."""

    value: object
    code: list


def job(function, uses=(), ignores_tags=False, **arguments):
    """A rule's param: the function to call, its arguments, and a digest of the code that it runs.

    That is all a job may depend on besides its inputs, so it reruns exactly when one of them changes.
    `uses` has the code and data files that the function's imports do not show, such as a measure that it
    looks up by id. A job that `ignores_tags` in its corpus files is shared by runs that differ only in those.
    """

    def describe(wildcards):
        code = [function, *flattened(uses, wildcards)]
        values = {}
        for name, argument in arguments.items():
            values[name] = evaluate(argument, wildcards)
            if isinstance(values[name], WithCode):
                code += values[name].code
                values[name] = values[name].value
        description = {"function": function, "arguments": values, **digest_of(frozenset(code))}
        description["ignores_tags"] = evaluate(ignores_tags, wildcards)
        description["modules"] = sorted({name.partition(":")[0] for name in code if isinstance(name, str)})
        # As plain data with sorted keys, so that reordering the config reruns nothing.
        return json.loads(json.dumps(description, sort_keys=True))

    return describe


@cache
def digest_of(code):
    return {"code": fingerprint(*code), "versions": numerical_versions(*code)}


def flattened(items, wildcards):
    items = items(wildcards) if callable(items) else items
    if isinstance(items, (list, tuple)):
        return [leaf for item in items for leaf in flattened(item, wildcards)]
    return [items]


def setting(key):
    """The value of a dotted key of the config."""
    return lambda wildcards: config_of(wildcards).value_at(evaluate(key, wildcards))


def whole_config(wildcards):
    return config_of(wildcards).model_dump()


def domains_of(role):
    """A role's settings without those for sampling, for a job that takes its domains whole."""

    def unsampled(wildcards):
        settings = setting(f"roles.{role}")(wildcards)
        return {key: settings[key] for key in ("corpora", "merge", "domains")}

    return unsampled


def label_of(role):
    """What tables and figures call a role's data."""
    return lambda wildcards: corpus_label(config_of(wildcards), evaluate(role, wildcards))


def role_settings(wildcards):
    return {name: role.model_dump() for name, role in roles(config_of(wildcards)).items()}


def role_labels(wildcards):
    return {role: label_of(role)(wildcards) for role in roles(config_of(wildcards))}


def tagger(name):
    return lambda wildcards: WithCode(*configured_tagger(config_of(wildcards), evaluate(name, wildcards)))


def all_taggers(wildcards):
    return several_taggers(config_of(wildcards).taggers, wildcards)


def several_taggers(names, wildcards):
    each = [tagger(name)(wildcards) for name in names]
    return WithCode([one.value for one in each], [code for one in each for code in one.code])


def encoder_files(wildcards):
    """For `uses`: the files of the encoder's model, if that is a folder."""
    return [path for path in Path(config_of(wildcards).encoder.model).glob("*") if path.is_file()]


def measure_code(measures):
    """For `uses`: the functions behind these measures' ids, or the files of a user's own."""
    return lambda wildcards: [parse_measure(measure).depends_on for measure in evaluate(measures, wildcards)]


def measures_ignore_tags(wildcards):
    """Of the built-in measures only `uptr` reads tags. A user's own measure may."""
    return not any(
        one.source or one.name == "uptr" for one in map(parse_measure, config_of(wildcards).measures)
    )


def section_files(name):
    """The file of this name in each section that has one."""
    return [section.file(name) for section in SECTIONS.values() if section.file(name).exists()]


# What judging reads without importing it.
CLAIMS = section_files("claims.py")


def random_part_measures(wildcards):
    return list(dict.fromkeys([*RANDOM_PART_MEASURES, *config_of(wildcards).measures]))


def shuffle_batches(wildcards):
    """The shuffles of 3.4.5 are dealt out to at most four jobs."""
    return range(min(4, config_of(wildcards).homogeneity.shuffles))


def shuffles_of_batch(wildcards):
    shuffles = range(config_of(wildcards).homogeneity.shuffles)
    return list(shuffles[int(wildcards.batch) :: len(shuffle_batches(wildcards))])


def planning(**arguments):
    return job(
        "domainsim.replication.study.survey:write_plan",
        roles=role_settings,
        folds=setting("folds"),
        metric=setting("metric"),
        needs=[(name, asdict(needs)) for name, needs in NEEDS.items()],
        only=setting("sections"),
        is_study=lambda wildcards: wildcards.member == RUN,
        **arguments,
    )


def manifest_entry(wildcards):
    """What the manifest says about reading a public corpus."""
    entry = manifest()[wildcards.corpus].model_dump(exclude={"panel", "download_size"})
    return entry | {"tag_rewrites": []} if config_of(wildcards).tags_as_distributed else entry


@cache
def fetch_attempt(corpus):
    """The params of an optional download. They change with each run until it has succeeded."""
    receipt = Path(f"resources/corpora/{corpus}.json")
    last = read_json(receipt) if receipt.exists() else {"problem": "not tried"}
    return {"digest": manifest()[corpus].digest, "run": uuid4().hex if last["problem"] else last.get("run")}


def first_if(wildcard, value, otherwise=LONG):
    """A priority that starts one of a rule's jobs ahead of the others, which then find its kernels compiled."""
    return lambda wildcards: FIRST if wildcards[wildcard] == value else otherwise


def memory(base_mb, per_input_mb=0):
    """Memory that grows with the input, and again with each retry. docs/performance.md has the measurements."""
    base_mb += 500  # on a node, two Snakemake processes run beside the job
    return lambda wildcards, input, attempt: int(attempt * (base_mb + per_input_mb * input.size_mb))


def minutes(base, per_input_mb=0):
    return lambda wildcards, input, attempt: int(attempt * (base + per_input_mb * input.size_mb))


def check_that_jobs_find_the_library():
    if not IS_INSTALLED and not deploys_software(workflow):
        raise WorkflowError(
            "domainsim is not installed beside this Snakemake. In the clone, start the command with ./run, "
            "or run `pip install .` first, or add --software-deployment-method conda."
        )


def ratio_law_taggers(wildcards):
    """As elsewhere, the memory-based tagger always runs. The other does if the config has it."""
    wanted = {"mbt", *config_of(wildcards).taggers}
    return several_taggers([name for name in ratio_law_settings.TAGGERS if name in wanted], wildcards)
