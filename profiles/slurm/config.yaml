executor: slurm
jobs: 100
retries: 2 # each retry asks for more memory and time
latency-wait: 60
