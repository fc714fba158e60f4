#!/bin/bash
# Runs a command beside a one-node Slurm cluster that lives in a folder. Needs root.
# Slurm binds every address by default, so start this inside `unshare -mn`.
# Usage: slurm-node.sh FOLDER COMMAND...
set -euo pipefail
home=$1
shift
mkdir -p "$home"/{state,spool}
ip link set lo up
ip addr add 127.0.0.2/8 dev lo
host=$(hostname -s)
export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_interval=1
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
# The node claims cores that it may not have, so that any machine takes the manual's request.
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=64 State=UNKNOWN
PartitionName=all Nodes=ALL Default=YES State=UP
END
(umask 077 && head -c 128 /dev/urandom >"$home/munge.key")

daemons=()
trap 'kill "${daemons[@]}"; wait' EXIT
munged -F --force --key-file "$home/munge.key" --socket "$home/munge.socket" \
    --pid-file "$home/munge.pid" --seed-file "$home/munge.seed" >"$home/munged.log" 2>&1 &
daemons+=($!)
for _ in {1..100}; do [[ -S $home/munge.socket ]] || sleep 0.1; done
slurmctld -D >"$home/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D >"$home/slurmd.log" 2>&1 &
daemons+=($!)
for _ in {1..100}; do [[ $(sinfo -h -o %t 2>/dev/null) == idle ]] || sleep 0.2; done
"$@"
