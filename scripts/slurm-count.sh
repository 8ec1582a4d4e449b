#!/usr/bin/env bash
# Counts the solutions for N on a Slurm cluster: a job array for the shards, and a job that
# merges them once the array has ended.
#
#   scripts/slurm-count.sh [--twice] N SHARDS FOLDER [SBATCH OPTION...]
#   scripts/slurm-count.sh 25 64 q25 --cpus-per-task=16 --mem=16G --time=4:00:00
#
# Every node must see FOLDER and the program (NQUEENS, by default the nqueens on the PATH).
# The total goes to FOLDER/total.txt, its evidence to FOLDER/report.md, and all the work to
# FOLDER/all.ckpt. A task that is requeued, or nears its time limit, saves and later resumes.
# To finish a count that was cut short, run the same command again.
#
# --twice adds an array for a second count under the alternative tuning, and gives a total
# only if the two agree on every record. It may be added after the first count has ended.
#
#   CHECKPOINT_EVERY  the time between saves
#   SECOND_KERNEL     the --kernel of the second count
#   SECOND_OPTIONS    more sbatch options for it, such as another partition
#   MERGE_OPTIONS     sbatch options for the merge job, which of yours takes only those
#                     that say where it may run and who pays
#
# Prints the ids of the jobs, the merge job last.
set -euo pipefail

twice=
if [[ ${1-} == --twice ]]; then
	twice=$1
	shift
fi
if (($# < 3)) || ! [[ $1 =~ ^[1-9][0-9]*$ && $2 =~ ^[1-9][0-9]*$ ]]; then
	echo "usage: $0 [--twice] N SHARDS FOLDER [SBATCH OPTION...]" >&2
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
read -ra second_options <<<"${SECOND_OPTIONS-}"
read -ra merge_options <<<"${MERGE_OPTIONS-}"

# Inside another job these are set, and Slurm would hand them on beside the ones that apply.
unset SLURM_MEM_PER_NODE SLURM_MEM_PER_CPU

# Slurm expands % in the whole path of a log. If the path has a backslash it expands
# nothing, and drops each backslash that is not doubled.
if [[ $folder == *\\* ]]; then
	logs=${folder//\\/\\\\} task_log=tasks.log
else
	logs=${folder//%/%%} task_log=%a.log
fi

# If an array cannot have a task for each shard, each task counts several in turn.
config=$(scontrol show config 2>/dev/null) || true
most=1001
[[ $config =~ MaxArraySize\ *=\ *([1-9][0-9]*) ]] && most=${BASH_REMATCH[1]}
[[ $config =~ max_array_tasks=([1-9][0-9]*) ]] && ((BASH_REMATCH[1] < most)) && most=${BASH_REMATCH[1]}
turns=$(((shards + most - 1) / most))
tasks=$(((shards + turns - 1) / turns))

# submit_array PREFIX TUNING KERNEL [SBATCH OPTION...]
# The jobs get all their values as arguments, so no name is ever read as code.
submit_array() {
	sbatch --parsable --job-name="nqueens-$n-$1" --array="0-$((tasks - 1))" --requeue --signal=B:USR1@60 \
		--chdir="$folder" --output="$logs/$1-$task_log" --open-mode=append "${@:4}" \
		/dev/stdin "$program" "$n" "$shards" "$tasks" "${CHECKPOINT_EVERY:-30s}" "${@:1:3}" <<'JOB'
#!/usr/bin/env bash
program=$1 n=$2 shards=$3 tasks=$4 every=$5 prefix=$6 tuning=$7 kernel=${8-}
[[ $PWD != *\\* ]] || exec >>"$prefix-$SLURM_ARRAY_TASK_ID.log" 2>&1 # Slurm could not number its log
options=(--checkpoint-every "$every" --tuning "$tuning" ${kernel:+--kernel "$kernel"})
# Without cgroups the program cannot see the limits of its job.
options+=(--threads "$SLURM_CPUS_ON_NODE")
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * SLURM_CPUS_ON_NODE))}
((megabytes == 0)) || options+=(--memory "$((megabytes * 85 / 100))MiB")

save() {
	kill -TERM $! 2>/dev/null
	wait $!
}
trap 'save; exit' TERM
# The time limit is near.
trap 'save && ((shard + tasks >= shards)) || scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; exit' USR1
for ((shard = SLURM_ARRAY_TASK_ID; shard < shards; shard += tasks)); do
	"$program" count "$n" --shard "$shard/$shards" --checkpoint "$prefix-$shard.ckpt" "${options[@]}" &
	wait $! || exit
done
JOB
}

array=$(submit_array shard standard "" "$@")
arrays=("${array%%;*}")
# Given several clusters, Slurm picks one for each job, and a job cannot wait for one on another cluster.
# So the other jobs go where the first went, which sbatch prints after its id.
same_cluster=()
[[ $array != *\;* ]] || same_cluster=("--clusters=${array#*;}")
if [[ $twice ]]; then
	array=$(submit_array second alternative "${SECOND_KERNEL-}" "$@" ${second_options[@]+"${second_options[@]}"} \
		${same_cluster[@]+"${same_cluster[@]}"})
	arrays+=("${array%%;*}")
fi

placement=()
while (($#)); do
	case $1 in
	-[ACMpq] | --account | --cluster | --clusters | --constraint | --partition | --qos | --reservation | --wckey)
		placement+=("$1" "$2")
		shift
		;;
	-[ACMpq]?* | --account=* | --cluster=* | --clusters=* | --constraint=* | --partition=* | --qos=* | --reservation=* | --wckey=*)
		placement+=("$1")
		;;
	esac
	shift
done

# It runs however the arrays end, so that its log names any shard that is missing.
merge=$(
	sbatch --parsable --job-name="nqueens-$n-merge" --output="$logs/merge.log" \
		${placement[@]+"${placement[@]}"} ${merge_options[@]+"${merge_options[@]}"} ${same_cluster[@]+"${same_cluster[@]}"} \
		--chdir="$folder" --dependency="afterany$(printf ':%s' "${arrays[@]}")" /dev/stdin "$program" $twice <<'JOB'
#!/usr/bin/env bash
shopt -s nullglob
rm -f total.txt report.md # they would speak for work that has changed
total=$("$1" merge shard-*.ckpt second-*.ckpt "${@:2}" --check --output all.ckpt --report report.md) && echo "$total" >total.txt
JOB
)
echo "${arrays[*]} ${merge%%;*}"
