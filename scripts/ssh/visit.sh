#!/usr/bin/env bash
# The part of ssh-count.sh that deals with one host. It runs at home, in the count's folder, as a job of GNU parallel.
#
#   visit.sh admit HOST    gives it the program, checks that it counts right, and fetches what it has
#   visit.sh count SHARD   has the host that parallel chose count a shard, and fetches the work as it goes
#   visit.sh leave HOST    stops its count, fetches the work, and removes its folder
#
# ssh-count.sh explains the folder $RUN, and sets the other variables in capitals.
set -uo pipefail
unset CDPATH # with it, cd may pick another folder, and prints its name
shopt -s nullglob
# shellcheck source=scripts/ssh/common.sh
source "${0%/*}/common.sh" || exit

# connect_to HOST sets the variables that the functions below use.
connect_to() {
	host=$1 remote=$REMOTE-$1
	read -r address port threads <"$RUN/logins/$host" || exit
	ssh=(ssh -T -o BatchMode=yes -o "ConnectTimeout=$PATIENCE" -o "ServerAliveInterval=$((PATIENCE / 3 + 1))" -o ServerAliveCountMax=2)
	[[ ! -e $RUN/ssh_config ]] || ssh+=(-F "$RUN/ssh_config")
	[[ $port == - ]] || ssh+=(-p "$port")
	[[ $address != : ]] || ssh=(bash "$0" shell-here) address=here
	options=$OPTIONS
	[[ $threads == - ]] || options+=" --threads $threads"
}

# A visit can outlive the script, or the round that it was for. It must then leave the host to its successor.
quit_if_orphaned() { [[ -e $RUN/round-$ROUND ]] && kill -0 "$SCRIPT_PID" 2>/dev/null || exit 0; }

# within SECONDS COMMAND... is the only way to a host. Keep-alives notice a dead connection, but only the time limit
# notices a host that answers them and does nothing else.
within() {
	quit_if_orphaned
	timeout --kill-after=5 "$(($1 + PATIENCE))" "${@:2}" </dev/null 2>>"$RUN/errors/$host"
}

# call SECONDS COMMAND runs a command, which should take at most so long. All its words have been checked to be plain.
call() { within "$1" "${ssh[@]}" "$address" "$2"; }

copy() { within $((9 * PATIENCE)) rsync --recursive --compress --timeout="$PATIENCE" --rsh="${ssh[*]}" "$@"; }

# give_up STATE REASON takes the host out of the work. It says so only if that is news.
give_up() {
	quit_if_orphaned
	local detail
	detail=$(grep -Ev '^(rsync error|rsync: connection unexpectedly|\(see the rsync)' "$RUN/errors/$host" | tail -n 1 | tr -cd '[:print:]')
	[[ -e $RUN/$1/$host ]] || say "$host is $1: $2${detail:+ ($detail)}"
	set_state "$host" "$1"
	return 1
}

# fetch brings the host's checkpoint home, and sets changed_at if that is new. A damaged one never replaces a good one,
# and sets damaged.
fetch() {
	local incoming=$RUN/incoming/$$ file # a visit that has outlived its round must not touch that of its successor
	rm -rf "$incoming"
	damaged=
	copy --include='*.ckpt' --exclude='*' "$address:$remote/work/" "$incoming/" || return
	quit_if_orphaned # its successor may have fetched a later save
	for file in "$incoming"/*.ckpt; do
		cmp -s "$file" "hosts/$host/${file##*/}" && continue
		./nqueens status "$file" &>/dev/null
		case $? in
		0) mkdir -p "hosts/$host" && mv "$file" "hosts/$host/" && changed_at=$SECONDS || return ;;
		2) say "$host sent a damaged checkpoint, which is left out" && damaged=yes ;;
		*) return 1 ;;
		esac
		# An attempt whose link dropped brings its records only now, after it was taken for a failure.
		! grep -qs '^record' "hosts/$host/${file##*/}" || : >"$RUN/failures/$host"
	done
	rm -rf "$incoming"
}

stop_and_fetch() { call 10 "sh $remote/host.sh stop" && fetch; }

# platform_of UNAME prints Go's name for a system, such as linux-amd64.
platform_of() {
	local system=${1%% *} machine=${1##* }
	machine=${machine/x86_64/amd64} machine=${machine/aarch64/arm64}
	[[ ${system,,}-$machine =~ ^(linux|darwin|freebsd)-(amd64|arm64|ppc64le|riscv64|s390x)$ ]] && echo "${BASH_REMATCH[0]}"
}

# warn_of_namesakes NAME takes the name that the host gives itself, by which the report tells hosts apart.
warn_of_namesakes() {
	local namesake
	echo "$1" >"$RUN/names/$host"
	namesake=$(grep -lxF -e "$1" "$RUN"/names/* | grep -vxF "$RUN/names/$host" | head -n 1)
	[[ ! $namesake ]] || say "$host and ${namesake##*/} both call themselves ${1@Q}, so the report will take them for one host"
}

admit() {
	local system platform choices answer
	system=$(call 0 "uname -snm" | tail -n 1) || give_up away "it does not answer" || return
	platform=$(platform_of "$system") || give_up refused "there is no build for ${system@Q}" || return
	(
		flock 9 # hosts of one kind wait for one build
		[[ -e $RUN/$platform/nqueens ]] || GOOS=${platform%-*} GOARCH=${platform#*-} build "$RUN/$platform/nqueens"
	) 9>"$RUN/building" || give_up refused "the build for $platform failed" || return
	: >".entered/$host"
	{ copy --perms --checksum "$RUN/$platform/nqueens" "$RUN/host.sh" "$address:$remote/" && stop_and_fetch; } ||
		give_up away "files cannot be copied" || return
	# From n = 19 a count takes both of the program's ways to count.
	for choices in "" ${TWICE:+"$SECOND_OPTIONS"}; do
		answer=$(call $((4 * PATIENCE)) "$remote/nqueens count $((N < 19 ? N : 19)) --engine split --check --quiet $options $choices" | tail -n 1)
		case $? in
		0) [[ $answer =~ ^[0-9]+$ ]] || give_up refused "with these options it printed no plain count for a small board" || return ;;
		1)
			[[ ! -d hosts/$host ]] || say "$host miscounts, so doubt its work in $PWD/hosts/$host until --twice has confirmed it"
			give_up refused "it miscounted a small board" || return
			;;
		2 | 126 | 132) give_up refused "it failed to count a small board" || return ;;
		*) give_up away "it did not finish a small board within 5 × PATIENCE seconds" || return ;;
		esac
	done
	quit_if_orphaned
	say "$host is ready ($platform)"
	[[ ! $TWICE ]] || warn_of_namesakes "$(cut -d' ' -f2 <<<"$system")"
	set_state "$host" ready
}

# name_attempt SHARD prints I-of-M-TIME. Each attempt has a file of its own, so none replaces another's work. write_jobs
# takes their order from the times, which therefore rise even if the clock has gone back.
name_attempt() {
	local shard=${1/\//-of-} time file
	time=$(date +%s)
	for file in hosts/*/"$shard"-*.ckpt; do
		[[ $file =~ -([1-9][0-9]{0,11})\.ckpt$ ]] && ((BASH_REMATCH[1] >= time)) && time=$((BASH_REMATCH[1] + 1))
	done
	echo "$shard-$time"
}

# lose_shard NAME REASON gives the host up for now. Each return of a host may restart the counts of the others. So one
# is refused once three attempts in a row have brought no record, as when the kernel kills them for want of memory.
lose_shard() {
	quit_if_orphaned
	local failures=$RUN/failures/$host
	if grep -qs '^record' "hosts/$host/$1.ckpt"; then : >"$failures"; else echo "$1" >>"$failures"; fi
	if (($(wc -l <"$failures") < 3)); then give_up away "$2"; else give_up refused "$2, and three attempts in a row have brought no work"; fi
}

count() {
	local name='' skip=--skip own=- code=running changed_at=$SECONDS
	[[ $STAGE == first ]] || skip=--skip-confirmed options+=" $SECOND_OPTIONS"
	[[ $STAGE != second ]] || own=$host
	[[ -e $RUN/ready/$host ]] || return
	{
		stop_and_fetch && # a visit that was killed leaves its count running
			name=$(name_attempt "$1") &&
			copy --times --delete --include='/*.ckpt' --include='/hosts/***' --exclude='*' --copy-links ./ "$address:$remote/known/" &&
			call 0 "sh $remote/host.sh start $name $skip $own $N --shard $1 --checkpoint-every ${SAVE_EVERY}s $options"
	} || lose_shard "$name" "it did not take shard $1" || return
	while [[ $code == running ]]; do
		{ code=$(call "$FETCH_EVERY" "sh $remote/host.sh wait $name $FETCH_EVERY" | tail -n 1) && fetch; } ||
			lose_shard "$name" "it stopped answering during shard $1" || return
		[[ $code != running ]] || ((SECONDS - changed_at < PATIENCE)) || lose_shard "$name" "its count of shard $1 has stopped saving" || return
	done
	[[ $code == 0 && -e hosts/$host/$name.ckpt && ! $damaged ]] && rm -f "$RUN/failures/$host" && return
	call 0 "tail -n 1 $remote/work/$name.log" >>"$RUN/errors/$host"
	case $code in
	0) give_up refused "its count of shard $1 left no good checkpoint" ;;
	1 | 2) give_up refused "its count of shard $1 failed" ;; # such as for want of memory, and it would again
	*) lose_shard "$name" "its count of shard $1 was ended" ;;
	esac
}

leave() {
	# The folder is made again for a host that has come back with an empty disk, so that there is something to fetch from.
	if call 10 "mkdir -p $remote/work; test ! -e $remote/host.sh || sh $remote/host.sh stop" && fetch && call $((4 * PATIENCE)) "rm -rf $remote"; then
		rm -f ".entered/$host"
	else
		say "$host could not be tidied, and may still have the folder $remote and be counting a shard"
	fi
}

case $1 in
shell-here) # stands in for ssh to this machine
	cd && exec sh -c "${*:3}"
	;;
job-here) # stands in for ssh when parallel starts a job "on a host", which it gives as: HOST -- COMMAND
	CHOSEN_HOST=$2 exec sh -c "${*:4}"
	;;
count)
	quit_if_orphaned
	connect_to "$CHOSEN_HOST"
	: >"$RUN/errors/$host"
	# Until parallel has learnt that the host is gone, it would hand it one shard after another.
	count "$2" || sleep $((2 * TICK + 1))
	;;
admit | leave)
	connect_to "$2"
	: >"$RUN/errors/$host"
	"$1"
	;;
esac
