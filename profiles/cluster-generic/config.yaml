# Any scheduler with a submit command. Give yours with --cluster-generic-submit-cmd; it can use
# {threads}, {resources.mem_mb} and {resources.runtime} (minutes).
executor: cluster-generic
jobs: 100
retries: 2 # each retry asks for more memory and time
latency-wait: 60
