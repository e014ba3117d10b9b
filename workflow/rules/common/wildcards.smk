# From a job's wildcards to its member's config, and to the values that depend on them.


def any_of(names):
    """A wildcard constraint, which matches nothing if there are no names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def config_of(wildcards):
    return MEMBERS[wildcards.member]


def evaluate(value, wildcards):
    """As Snakemake does for inputs: a function is called with the wildcards, and text is filled in."""
    if callable(value):
        return value(wildcards)
    return value.format(**wildcards) if isinstance(value, str) else value
