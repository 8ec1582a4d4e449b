#!/usr/bin/env bash
# Counts the solutions for N on a Slurm cluster: a job array with a task for each
# shard, and a job that merges the shards once the array has ended.
#
#   scripts/slurm-count.sh N SHARDS FOLDER [SBATCH OPTION...]
#   scripts/slurm-count.sh 25 64 q25 --cpus-per-task=16 --mem=16G --time=4:00:00
#
# Every node must see FOLDER and the program (NQUEENS, by default the nqueens on the
# PATH). The total goes to FOLDER/total.txt, and all the work to FOLDER/all.ckpt.
# A task that is requeued, or nears its time limit, saves and later resumes. To
# finish a count that was cut short, run the same command again.
#
# CHECKPOINT_EVERY sets the time between saves. Prints the ids of the two jobs.
set -euo pipefail

if (($# < 3)) || ! [[ $1 =~ ^[1-9][0-9]*$ && $2 =~ ^[1-9][0-9]*$ ]]; then
	echo "usage: $0 N SHARDS FOLDER [SBATCH OPTION...]" >&2
	exit 2
fi
n=$1 shards=$2 folder=$3
shift 3

if ! program=$(command -v "${NQUEENS:-nqueens}"); then
	echo "$0: cannot find ${NQUEENS:-nqueens}; set NQUEENS to the program" >&2
	exit 2
fi
program=$(realpath "$program")
mkdir -p -- "$folder"
folder=$(realpath -- "$folder")

# The jobs get all their values as arguments, so no name is ever read as code.
array=$(
	sbatch --parsable --job-name="nqueens-$n" --array="0-$((shards - 1))" --requeue --signal=B:USR1@60 \
		--chdir="$folder" --output='shard-%a.log' --open-mode=append "$@" \
		/dev/stdin "$program" "$n" "$shards" "${CHECKPOINT_EVERY:-30s}" <<'JOB'
#!/usr/bin/env bash
program=$1 n=$2 shards=$3 every=$4
options=(--shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "shard-$SLURM_ARRAY_TASK_ID.ckpt" --checkpoint-every "$every")
# Without cgroups the program cannot see the limits of its job.
options+=(--threads "$SLURM_CPUS_ON_NODE")
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * SLURM_CPUS_ON_NODE))}
((megabytes == 0)) || options+=(--memory "$((megabytes * 85 / 100))MiB")

"$program" count "$n" "${options[@]}" &
count=$!
save() {
	kill -TERM "$count" 2>/dev/null
	wait "$count"
}
trap 'save; exit' TERM
trap 'save || scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; exit' USR1 # the time limit is near
wait "$count"
JOB
)
array=${array%%;*}

# It runs however the array ends, so that its log names any shard that is missing.
merge=$(
	sbatch --parsable --job-name="nqueens-$n-merge" --dependency="afterany:$array" \
		--chdir="$folder" --output=merge.log "$@" --cpus-per-task=1 /dev/stdin "$program" <<'JOB'
#!/usr/bin/env bash
total=$("$1" merge shard-*.ckpt --check --output all.ckpt) && echo "$total" >total.txt
JOB
)
echo "$array ${merge%%;*}"
