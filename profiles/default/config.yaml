# Applied to every run, over any --profile. Cores and default resources are therefore not set here.
__use_yte__: true
__definitions__:
  - import os
  - from importlib.util import find_spec
rerun-incomplete: true
scheduler: greedy
# Without this, touching a corpus file over 1 MB reruns all that depends on it.
max-checksum-file-size: 4GB
# Not `code`, which reruns a script that was only touched. Each rule's param has a digest of its code.
rerun-triggers: [mtime, params, input, software-env]
# The quiet display comes with the library, which a run under conda need not have beside Snakemake.
?if find_spec("snakemake_logger_plugin_domainsim") and not os.environ.get("DOMAINSIM_FULL_LOG"):
  logger: domainsim
