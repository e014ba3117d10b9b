# Any scheduler with a submit command. Give yours with --cluster-generic-submit-cmd; it can use
# {threads}, {resources.mem_mb} and {resources.runtime} (minutes).
executor: cluster-generic
# These two scripts are beside this file, and know Slurm, PBS, Grid Engine and LSF. For another scheduler,
# give commands of your own with the flags of the same names.
cluster-generic-status-cmd: job-status
cluster-generic-cancel-cmd: job-cancel
jobs: 100
retries: 2 # each retry asks for more memory and time
latency-wait: 60
