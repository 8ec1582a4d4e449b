#!/usr/bin/env bash
# Proves slurm-count.sh on a real Slurm. Starts a private one-node cluster on the
# loopback address, counts in an array, requeues two tasks mid-run, merges, compares
# with an undivided count, and stops what it started.
#
#   sudo scripts/check-slurm.sh [N]
#
# Needs Debian's munge, slurmctld, slurmd and slurm-client, but not systemd. N is 21
# by default, which takes a few minutes; a shard must last some seconds.
set -euo pipefail

n=${1:-21} shards=4 port=${PORT:-16817}
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
chmod 755 "$work" # munged wants its socket to be reachable
export SLURM_CONF=$work/slurm.conf NQUEENS=$work/nqueens
daemons=()

fail() {
	echo "check-slurm: $*" >&2
	tail -n 20 "$work"/*.log "$work"/count/*.log >&2 || true
	exit 1
}

# await SECONDS WHAT COMMAND... polls until the command succeeds.
await() {
	local deadline=$((SECONDS + $1)) what=$2
	shift 2
	until "$@"; do
		((SECONDS < deadline)) || fail "timed out waiting for $what"
		sleep 0.2
	done
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
records() { grep -c '^record' "$work/count/shard-$1.ckpt" 2>/dev/null || true; }
has_records() { (($(records "$1") + 0 > 0)); }
is_pending() { [[ $(squeue --noheader --jobs="$1" --format=%T) == PENDING ]]; }

stop() {
	if ((${#daemons[@]} == 3)) && timeout 10 scancel --user="$(id -un)"; then
		for _ in {1..50}; do queue_is_empty || sleep 0.2; done
	fi
	for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
		kill "${daemons[i]}" 2>/dev/null || true
		wait "${daemons[i]}" || true
	done
	rm -rf "$work"
}
trap stop EXIT

go build -C "$root" -o "$NQUEENS" ./cmd/nqueens
mkdir "$work/state" "$work/spool"
cat >"$SLURM_CONF" <<CONF
ClusterName=nqueens
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket,cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=localhost Default=YES State=UP
CONF

mungekey --create --keyfile="$work/munge.key"
munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
	--pid-file="$work/munged.pid" --seed-file="$work/munged.seed" &>"$work/munged.log" &
daemons+=($!)
await 10 munged test -S "$work/munge.socket"
slurmctld -D -i &>"$work/slurmctld.log" &
daemons+=($!)
slurmd -D -N localhost &>"$work/slurmd.log" &
daemons+=($!)
await 30 "the node" node_is_idle

jobs=$(CHECKPOINT_EVERY=500ms "$root/scripts/slurm-count.sh" "$n" "$shards" "$work/count")
saved=()

# interrupt SHARD COMMAND... runs the command on the shard's task, which must then be requeued.
interrupt() {
	local task=${jobs% *}_$1
	await 600 "the first save of shard $1" has_records "$1"
	"${@:2}" "$task"
	await 60 "the requeue of shard $1" is_pending "$task"
	! grep -q finished "$work/count/shard-$1.log" || fail "shard $1 finished before it was requeued; take a larger N"
	saved[$1]=$(records "$1")
	echo "requeued shard $1 by ${*:2}, with ${saved[$1]} records saved"
	scontrol update JobId="$task" StartTime=now
}
interrupt 0 scontrol requeue
interrupt 3 scancel --batch --signal=USR1 # as when the time limit is near

await 1800 "the jobs" queue_is_empty
for shard in "${!saved[@]}"; do
	(($(records "$shard") > saved[shard])) || fail "shard $shard did not resume"
done
[[ -s $work/count/total.txt ]] || fail "the merge job wrote no total"
total=$(<"$work/count/total.txt")
[[ $total == "$("$NQUEENS" count "$n" --quiet)" ]] || fail "the merged total $total differs from an undivided count"
echo "ok: $shards shards of n = $n merged to $total"
