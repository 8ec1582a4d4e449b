# shellcheck shell=bash
# What ssh-count.sh and visit.sh both need.

# TICK is the seconds between looks at the hosts. GNU parallel misses changes to its list of hosts that come faster.
# shellcheck disable=SC2034
TICK=2

# say never fails, since a log that has gone is no reason to stop. Untrapped, a write to it would end the shell.
trap : PIPE
say() { echo "$(date -u +%Y-%m-%dT%H:%M:%SZ) $*" >&2 || true; }

# build PATH builds the program, statically, for the system that GOOS and GOARCH name.
build() { CGO_ENABLED=0 go build -C "$SOURCE" -trimpath -o "$PWD/$1" ./cmd/nqueens; }

# set_state HOST STATE marks a host as ready for work, as away for now, or as refused until the script is run again.
set_state() {
	rm -f "$RUN"/{ready,away,refused}/"$1"
	: >"$RUN/$2/$1"
}
