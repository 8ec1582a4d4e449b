#!/bin/sh
# The part of ssh-count.sh that runs on a host, in a folder of its own beside the program.
#
# A count is detached from the ssh call that starts it, so it outlives a broken connection. While the count NAME
# runs, the folder work has NAME.ckpt, NAME.log and NAME.go. Removing the last stops it, so no process ID is kept
# that a reboot could give to another program. NAME.exit appears when it has ended.
set -u
unset CDPATH # with it, cd may pick another folder, and prints its name
cd "$(dirname "$0")" || exit

exists() { [ -e "$1" ]; }

# await SECONDS FILE
await() {
	tenths=$(($1 * 10))
	while [ "$tenths" -gt 0 ] && ! exists "$2"; do
		sleep 0.2
		tenths=$((tenths - 2))
	done
}

# supervise NAME SKIP OWN ARGUMENT... counts with the flag SKIP for all the work that home has sent. If OWN is
# the name of a host, it also leaves out what that host has counted.
supervise() {
	name=work/$1 skip=$2 own=known/hosts/$3
	shift 3
	! exists known/*.ckpt || set -- "$@" "$skip" known/*.ckpt
	! exists known/hosts/*/*.ckpt || set -- "$@" "$skip" known/hosts/*/*.ckpt
	! exists "$own"/*.ckpt || set -- "$@" --skip "$own"/*.ckpt
	"$PWD/nqueens" count "$@" --checkpoint "$name.ckpt" &
	count=$!
	(
		while exists "$name.go"; do sleep 1; done
		kill -TERM "$count" && kill -CONT "$count" && sleep 8 && kill -KILL "$count"
	) 2>/dev/null &
	wait "$count"
	echo $? >"$name.code"
	kill $! 2>/dev/null
	mv "$name.code" "$name.exit"
}

verb=$1
shift
case $verb in
start) # with the arguments of supervise; home must have fetched the last count
	rm -rf work && mkdir work && : >"work/$1.go" || exit
	nohup sh ./host.sh supervise "$@" </dev/null >"work/$1.log" 2>&1 &
	;;
supervise) supervise "$@" ;;
wait) # NAME SECONDS prints the exit code, or "running"
	await "$2" "work/$1.exit"
	cat "work/$1.exit" 2>/dev/null || echo running
	;;
stop)
	mkdir -p work
	for marker in work/*.go; do
		! exists "$marker" || { rm "$marker" && await 10 "${marker%.go}.exit"; }
	done
	;;
esac
