#!/usr/bin/env bash
# Proves slurm-count.sh on a real Slurm. Starts a private one-node cluster on the loopback
# address, runs the script in each of the ways below, and stops what it started.
#
#   sudo scripts/check-slurm.sh [N]
#
# Needs Debian's munge, slurmctld, slurmd and slurm-client, but not systemd. It takes a few
# minutes. N, 20 by default, is for the requeues: half of that count must last some seconds.
set -euo pipefail
unset CDPATH # with it, cd may pick another folder, and prints its name

n=${1:-20} port=${PORT:-16817}
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=scripts/await.sh
source "$root/scripts/await.sh"
work=$(mktemp -d)
chmod 755 "$work" # munged wants its socket to be reachable
export SLURM_CONF=$work/slurm.conf NQUEENS=$work/nqueens
daemons=()

fail() {
	echo "check-slurm: $*" >&2
	tail -n 20 "$work"/*.log "$work"/*/*.log >&2 || true
	exit 1
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
records() { grep -c '^record' "$1" 2>/dev/null || true; }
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
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1000
MaxArraySize=3
SchedulerParameters=sched_interval=1,batch_sched_delay=0
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=$((1000 * $(nproc)))
PartitionName=all Nodes=localhost Default=YES State=UP
PartitionName=other Nodes=localhost State=UP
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

submit() { "$root/scripts/slurm-count.sh" "$@"; }

# finish FOLDER N waits for the total, and compares it with the published one.
finish() {
	await 1800 "the jobs" queue_is_empty
	[[ -s $1/total.txt && -s $1/report.md ]] || fail "the merge job wrote no total or no report in $1"
	grep -q "n = $2: agrees with the published" "$1/merge.log" || fail "the total in $1 was not checked"
}

# Only a signal saves here, and under a requeue the count gets that twice.
folder=$work/requeued
jobs=$(CHECKPOINT_EVERY=1h submit "$n" 2 "$folder")
saved=()
# interrupt SHARD COMMAND... runs the command on the shard's task, which must then save and be requeued.
interrupt() {
	local task=${jobs% *}_$1
	await 600 "the start of shard $1" grep -qs started "$folder/shard-$1.log"
	"${@:2}" "$task"
	await 60 "the requeue of shard $1" is_pending "$task"
	! grep -q finished "$folder/shard-$1.log" || fail "shard $1 finished before it was requeued; take a larger N"
	saved[$1]=$(records "$folder/shard-$1.ckpt")
	((saved[$1] > 0)) || fail "shard $1 did not save"
	echo "ok: ${*:2} left shard $1 with ${saved[$1]} records saved"
}
interrupt 0 scontrol requeue
interrupt 1 scancel --batch --signal=USR1 # as when the time limit is near
finish "$folder" "$n" # Slurm starts them again after cred_expire; any sooner, the node may refuse them as killed
for shard in 0 1; do
	(($(grep -c '^run' "$folder/shard-$shard.ckpt") == 2)) || fail "shard $shard did not resume"
done
echo "ok: both resumed, and merged to $(<"$folder/total.txt")"

for folder in "$work/100%a %j" "$work/back\\slash %a"; do
	submit 12 2 "$folder" >/dev/null
	finish "$folder" 12
	grep -q "shard 1/2 .* finished" "$folder/shard-1.log" || fail "no log in $folder"
done
echo "ok: logs stay in folders named with % and \\"

# This program notes its arguments.
printf '#!/bin/sh\necho "$@" >>arguments\nexec "%s" "$@"\n' "$NQUEENS" >"$work/noting"
chmod +x "$work/noting"
folder=$work/many
SLURM_MEM_PER_NODE=999999 NQUEENS=$work/noting submit 12 7 "$folder" --mem-per-cpu=200 >/dev/null
finish "$folder" 12
echo "ok: 7 shards ran where an array may have 3 tasks"
(($(grep -c -e '--memory 170MiB' "$folder/arguments") == 7)) || fail "the budget is not that of --mem-per-cpu"
echo "ok: --mem-per-cpu beats an inherited SLURM_MEM_PER_NODE"

held=$(sbatch --parsable --hold --output=/dev/null --wrap=true)
jobs=$(submit --twice 12 7 "$folder" -p other --dependency="afterany:$held" --mem=300 --time=7)
read -r first second merge <<<"$jobs"
merging=$(squeue --noheader --jobs="$merge" --format='%P %m %l %E')
[[ $merging == "other 1000M UNLIMITED "*"$first"*"$second"* ]] || fail "the merge job has the wrong options: $merging"
echo "ok: the merge job keeps its dependency, and takes only the partition"
scontrol release "$held"
finish "$folder" 12
grep -q "under another tuning .* 100.0%" "$folder/report.md" || fail "the second count confirmed too little"
echo "ok: a second count confirmed every record"
