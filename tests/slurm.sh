#!/usr/bin/env bash
# Run a command while a one-node Slurm is up on loopback. As root, on a machine that has no Slurm of its own:
#   apt-get install slurmctld slurmd slurm-client munge
#   tests/slurm.sh ./run pytest -n0 -k slurm
set -euo pipefail

# The executor plugin drops SLURM_CONF, so the config must be at Slurm's default path.
config=/etc/slurm/slurm.conf
if [ -e "$config" ]; then
    echo "slurm.sh: $config exists. This script is for a machine with no Slurm of its own." >&2
    exit 2
fi

state=$(mktemp -d)
chmod 755 "$state"
stop() {
    scancel --user "$(id -un)" 2>/dev/null || true
    # shellcheck disable=SC2046
    kill $(jobs -p) 2>/dev/null || true
    wait
    rm -rf "$config" "$state"
}
trap stop EXIT

node=$(hostname -s)
cat >"$config" <<END
ClusterName=domainsim
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
# Without cgroups this is what ends a job that takes more memory than it asked for.
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=1
JobAcctGatherParams=OverMemoryKill
MinJobAge=3600
$(slurmd -C | head -n 1) NodeAddr=127.0.0.1
PartitionName=test Nodes=ALL Default=YES
END

(umask 077 && head -c 128 /dev/urandom >"$state/munge.key")
munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" 2>"$state/munged.log" &
sleep 1
slurmctld -D 2>"$state/slurmctld.log" &
slurmd -D 2>"$state/slurmd.log" &

for _ in $(seq 30); do
    if [ "$(sinfo --noheader --format %T 2>/dev/null)" = idle ]; then
        DOMAINSIM_TEST_SLURM=1 "$@"
        exit
    fi
    sleep 1
done
tail "$state"/*.log >&2
echo "slurm.sh: Slurm did not start." >&2
exit 1
