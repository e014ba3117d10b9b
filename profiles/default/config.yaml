# Applied to every run, over any --profile. Cores and default resources are therefore not set here.
rerun-incomplete: true
scheduler: greedy
# Without this, touching a corpus file over 1 MB reruns all that depends on it.
max-checksum-file-size: 4GB
# Not `code`, which reruns a script that was only touched. Each rule's param has a digest of its code.
rerun-triggers: [mtime, params, input, software-env]
