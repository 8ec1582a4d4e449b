#!/usr/bin/env bash
# Counts the solutions for N on machines that ssh can reach. GNU parallel hands out the shards, and rsync
# brings the work home.
#
#   scripts/ssh-count.sh [--twice] N HOSTS FOLDER [COUNT OPTION...]
#   scripts/ssh-count.sh --twice 25 hosts.txt q25 --memory 12GiB
#
# HOSTS has a line [THREADS/][USER@]NAME[:PORT] for each machine, or : for this one. It may be changed during the run.
# Each host needs rsync, and must let ssh in without a question. This machine needs bash 4.4, Go, GNU parallel,
# rsync, coreutils and flock.
#
# The total goes to standard output and FOLDER/total.txt, its evidence to FOLDER/report.md and FOLDER/subtotals.tsv,
# and all the work to FOLDER/all.ckpt. To go on with a count that was cut short, run the same command again.
#
# --twice adds a second count under the alternative tuning, on another host where there is one, and gives a total
# only if the two agree on every record. It may be added after the first count has ended.
#
# The options go to every count. Those for shards, files, saves, tunings and the total are the script's to choose.
#
#   FETCH_EVERY    the seconds between fetches from a host, and between tries of one that is away (180)
#   PATIENCE       the seconds that a host may be silent before its shard goes to another (60);
#                  it has five times as long to count a small board
#   SHARDS         the least number of shards (from 8 to 4096, by N)
#   SECOND_KERNEL  the --kernel of the second count
#   SSH_CONFIG     a file to use in place of the usual ssh configuration
set -euo pipefail
unset CDPATH # with it, cd may pick another folder, and prints its name
shopt -s nullglob

# The work goes in rounds. Each asks "nqueens status" which shards are unfinished, and has parallel deal those out.
# A shard whose host fails waits for the next round. So all that must survive a kill is the checkpoints, in
# FOLDER/hosts/NAME, and FOLDER/.entered/NAME for each host that may have a folder of ours. The folder $RUN has the
# state of this run alone:
#
#   logins/NAME                   how to reach each host that was ever listed
#   names/NAME                    what it calls itself
#   ready/, away/, refused/NAME   its state; one that has none has not been tried yet
#   failures/NAME                 its latest attempts at shards, as long as they brought no work
#   round-NUMBER                  is there while the visits of that round may go on; 0 is for those outside a round

SOURCE=$(cd "$(dirname "$(realpath "$0")")/.." && pwd)
# shellcheck source=scripts/ssh/common.sh
source "$SOURCE/scripts/ssh/common.sh"
# shellcheck source=scripts/ssh/hostfile.sh
source "$SOURCE/scripts/ssh/hostfile.sh"
# shellcheck source=scripts/ssh/fleet.sh
source "$SOURCE/scripts/ssh/fleet.sh"
# shellcheck source=scripts/ssh/rounds.sh
source "$SOURCE/scripts/ssh/rounds.sh"

# fail MESSAGE [CODE]
fail() {
	echo "ssh-count: $1" >&2
	exit "${2:-2}"
}

read_arguments() {
	TWICE=
	if [[ ${1-} == -h || ${1-} == --help ]]; then
		sed -n '2,/^set /s/^# \{0,1\}//p' "$0"
		exit
	elif [[ ${1-} == --twice ]]; then
		TWICE=$1
		shift
	fi
	(($# >= 3)) || fail "usage: $0 [--twice] N HOSTS FOLDER [COUNT OPTION...]"
	[[ $1 =~ ^([1-9]|[12][0-9]|3[0-2])$ ]] || fail "N must be from 1 to 32, not ${1@Q}"
	[[ -f $2 && -r $2 ]] || fail "cannot read the file of hosts ${2@Q}"
	[[ $3 ]] || fail "FOLDER needs a name"
	N=$1 hosts_file=$(absolute "$2") folder=$(absolute "$3") OPTIONS=${*:4}
	SECOND_OPTIONS="--tuning alternative${SECOND_KERNEL:+ --kernel $SECOND_KERNEL}"
	# These reach a shell on the hosts.
	[[ "$OPTIONS $SECOND_OPTIONS" =~ ^[-=.\ [:alnum:]]*$ ]] || fail "the options of the count may have only letters, digits and the signs - = ."
	[[ " $OPTIONS " != *" --twice "* ]] || fail "--twice goes before N"
	[[ ! " $OPTIONS " =~ \ (--(tuning|shard|record|checkpoint|checkpoint-every|skip|skip-confirmed|check|half-turn|symmetric|unique))[\ =] ]] ||
		fail "${BASH_REMATCH[1]} does not apply: the script chooses the shards, files, saves and tunings, checks the total, and reports the unique count"

	FETCH_EVERY=${FETCH_EVERY:-180} PATIENCE=${PATIENCE:-60}
	SHARDS=${SHARDS:-$((N < 20 ? 8 : N < 24 ? 32 : N < 27 ? 128 : N < 29 ? 512 : N < 30 ? 1024 : 4096))}
	local name
	for name in FETCH_EVERY PATIENCE SHARDS; do
		[[ ${!name} =~ ^[1-9][0-9]{0,3}$ ]] || fail "$name must be a whole number from 1 to 9999"
	done
	SAVE_EVERY=$(((FETCH_EVERY < PATIENCE ? FETCH_EVERY : PATIENCE) / 4 + 1))
	[[ ! ${SSH_CONFIG-} || -r $SSH_CONFIG ]] || fail "cannot read SSH_CONFIG ${SSH_CONFIG@Q}"
	ssh_config=${SSH_CONFIG:+$(absolute "$SSH_CONFIG")}

	local listing
	listing=$(parse_hosts "$hosts_file")
	[[ $listing ]] || fail "$2 lists no host"
	! grep -q '^!' <<<"$listing" || fail "$2: $(sed -n 's/^! //p' <<<"$listing" | head -n 1)"
}

absolute() { if [[ $1 == /* ]]; then echo "$1"; else echo "$PWD/$1"; fi; }

# enter_folder moves into the folder. From there on every path is short and plain, whatever the folder is called.
enter_folder() {
	mkdir -p -- "$folder"/{hosts,.entered} && cd -- "$folder" || exit 2
	# The lock is held by a process of its own, which ends with this one. Jobs that outlive a kill would keep it otherwise.
	# It ignores the signals of a terminal, so that the folder stays locked until the hosts have been left.
	coproc LOCK { trap '' INT TERM HUP && exec flock --wait 5 .lock sh -c 'echo held; read -r _'; }
	read -r _ <&"${LOCK[0]}" || fail "$folder is in use by another run"
	rm -rf .run-*
	RUN=$(mktemp -d .run-XXXXXXXX)
	trap 'rm -rf "$RUN"' EXIT
	mkdir "$RUN"/{logins,names,ready,away,refused,errors,failures,incoming}
	: >"$RUN/round-0"
	cp "$SOURCE"/scripts/ssh/{visit,common,host}.sh "$RUN"
	[[ ! $ssh_config ]] || ln -s "$ssh_config" "$RUN/ssh_config"
	[[ -s .id ]] || echo "${RUN#.run-}" >.id # tells this count's folder on a host from those of other counts
	REMOTE=nqueens-$N-$(tr -cd '[:alnum:]' <.id) SCRIPT_PID=$$ ROUND=0
	export SOURCE RUN REMOTE SCRIPT_PID ROUND STAGE N TWICE OPTIONS SECOND_OPTIONS FETCH_EVERY PATIENCE SAVE_EVERY
	GOOS='' GOARCH='' build nqueens || exit 2
}

# The results of an earlier run must not speak for work that has changed since.
remove_results() { rm -f total.txt report.md subtotals.tsv; }

merge() {
	local files=(./*.ckpt hosts/*/*.ckpt) seeds=(./*.ckpt) total code=0
	remove_results
	total=$(./nqueens merge $TWICE --check --half-turn count --output all.ckpt --report report.md --tsv subtotals.tsv -- "${files[@]#./}") || code=$?
	if ((code == 0)); then
		echo "$total" | tee total.txt
	elif read_status && (($(field records_disputed) > 0)); then
		echo "ssh-count: settle that on a machine that you trust, and then run the same command again:" >&2
		echo "  (cd ${folder@Q} && ./nqueens recount ${seeds:+./*.ckpt }hosts/*/*.ckpt -o all.ckpt)" >&2
	elif ((code == 1)) && [[ ! $TWICE ]]; then
		echo "ssh-count: the same command with --twice shows whether a record is wrong, and which" >&2
	elif ((code == 1)); then
		echo "ssh-count: if only the published count differs, this gives the total and its report all the same:" >&2
		echo "  (cd ${folder@Q} && ./nqueens merge all.ckpt --twice --half-turn count --report report.md --tsv subtotals.tsv)" >&2
	fi
	return $code
}

((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || fail "this needs bash 4.4 or later"
read_arguments "$@"
for tool in go parallel rsync ssh timeout flock; do
	command -v "$tool" >/dev/null || fail "cannot find $tool"
done
[[ $(parallel --version 2>&1) == "GNU parallel"* ]] || fail "the parallel on the PATH is not GNU parallel"
enter_folder

next_progress=$((SECONDS + FETCH_EVERY))
unfinished=yes
plan || unfinished=
[[ $(field records_disputed) != [1-9]* ]] || remove_results
read_hosts
warn_of_unlisted_hosts
trap 'leave_hosts; rm -rf "$RUN"' EXIT
trap 'exit 130' INT
trap 'exit 143' TERM
trap 'trap "" HUP; exit 129' HUP # a terminal that closes sends it twice
if [[ $unfinished ]]; then
	admit_now
	fail_if_all_refused
	[[ $(hosts_in ready) ]] || fail "no host is ready" 3
	remove_results
	while plan; do
		if [[ $(hosts_in ready) ]]; then deal; else await_a_host; fi
	done
fi
leave_hosts
merge
