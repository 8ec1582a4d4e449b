# shellcheck shell=bash
# What check-slurm.sh and check-ssh.sh both need. Each has its own function fail.

# await SECONDS WHAT COMMAND... polls until the command succeeds.
await() {
	local deadline=$((SECONDS + $1)) what=$2
	shift 2
	until "$@"; do
		((SECONDS < deadline)) || fail "timed out waiting for $what"
		sleep 0.2
	done
}
