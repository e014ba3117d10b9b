"""The corpora that the config's `panel` lists, checked before any job starts."""

from collections.abc import Collection

from domainsim.errors import DomainsimError, unknown_name
from domainsim.io.options import Reading
from domainsim.io.sources import list_sources
from domainsim.replication.datasets.manifest import manifest
from domainsim.replication.study.config.panel import PanelCorpus
from domainsim.replication.study.config.study import Config
from domainsim.replication.study.inputs import OWN


def completed_panel(config: Config, in_roles: Collection[str]) -> list[PanelCorpus]:
    """Each entry with what the manifest adds to it. `in_roles` are the corpora of the study itself."""
    known = {*manifest(), *config.generated, *in_roles}
    names = [corpus.name for corpus in config.panel]
    for corpus in config.panel:
        if names.count(corpus.name) > 1:
            raise DomainsimError(
                f"panel: two entries are called {corpus.name}. Remove one, or give each a `name` of its own."
            )
        if corpus.path and corpus.name in {*known, *OWN}:
            raise DomainsimError(
                f"panel: {corpus.name} is the name of another corpus. Give {corpus.path} a `name` of its own."
            )
        if not corpus.path and corpus.name not in known:
            raise DomainsimError(
                f"panel: {unknown_name('corpus', corpus.name, known)} For a path, write ./{corpus.name}"
            )
        if not corpus.path and corpus.reading != Reading():
            raise DomainsimError(f"panel: `reading` needs a `path`, and {corpus.name} has none. Remove it.")
    return list(map(_with_manifest, config.panel))


def _with_manifest(corpus: PanelCorpus) -> PanelCorpus:
    usual = manifest()[corpus.name].panel if corpus.name in manifest() else {}
    if corpus.merge or corpus.domains:  # the manifest names domains that may then be gone
        usual = {key: value for key, value in usual.items() if key not in ("domains", "named_domains")}
    return PanelCorpus(**{**usual, **corpus.model_dump(exclude_defaults=True)})


def panel_files(corpus: PanelCorpus) -> list[str]:
    """The files that a corpus with a path is read from."""
    paths = [path for path in (corpus.path, corpus.reading.domain_sheet) if path]
    try:
        return sorted({str(source.path) for path in paths for source in list_sources(path)})
    except DomainsimError as error:
        raise DomainsimError(f"panel: {error}") from None
