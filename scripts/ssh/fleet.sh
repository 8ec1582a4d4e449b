# shellcheck shell=bash
# The part of ssh-count.sh that keeps track of the hosts: which are listed, which are ready, and which must be left tidy.

listing='' listed=()            # the file of hosts as it was last parsed, and the names in it
admitting=none next_admission=0 # the job that tries hosts, and when the next is due

# is_running PID looks among this shell's jobs, since the ID of one that has ended may go to another program.
is_running() { grep -qx "$1" <<<"$(jobs -rp)"; }

end_job() { ! is_running "$1" || { kill "$1" && wait "$1"; } 2>/dev/null || true; }

# read_hosts notices changes to the file of hosts. An edit may leave it missing, or with no host, for a while.
read_hosts() {
	local now name login
	now=$(parse_hosts "$hosts_file" 2>/dev/null) && [[ $now != "$listing" ]] || return 0
	listing=$now next_admission=0
	! grep -q '^[^!]' <<<"$now" || listed=()
	while read -r name login; do
		if [[ $name == '!' ]]; then
			say "passing over a line of the hosts: $login"
		elif [[ $name ]]; then
			echo "$login" >"$RUN/login" && mv "$RUN/login" "$RUN/logins/$name"
			listed+=("$name")
		fi
	done <<<"$listing"
}

# hosts_in STATE prints the listed hosts that are in a state.
hosts_in() {
	local name
	for name in "${listed[@]}"; do [[ ! -e $RUN/$1/$name ]] || echo "$name"; done
}

# visit_all VERB NAME... starts a visit to each host, in the background.
visit_all() { ROUND=0 parallel --plain --ungroup --jobs 32 bash "$RUN/visit.sh" "$1" ::: "${@:2}" </dev/null & }

# start_admission tries the hosts that are new or away, unless that is under way.
start_admission() {
	local name waiting=()
	! is_running "$admitting" || return 0
	next_admission=$((SECONDS + FETCH_EVERY))
	for name in "${listed[@]}"; do [[ -e $RUN/ready/$name || -e $RUN/refused/$name ]] || waiting+=("$name"); done
	((${#waiting[@]})) || return 0
	visit_all admit "${waiting[@]}"
	admitting=$!
}

admit_now() {
	wait "$admitting" 2>/dev/null || true
	start_admission
	wait "$admitting" 2>/dev/null || true
}

fail_if_all_refused() { (($(hosts_in refused | grep -c '') < ${#listed[@]})) || fail "every host was refused"; }

# leave_hosts is not begun again if a signal cuts it short.
leave_hosts() {
	local marker entered=()
	trap 'rm -rf "$RUN"' EXIT
	trap - INT TERM
	trap '' HUP # people close the terminal straight after Ctrl-C
	end_round
	end_job "$admitting"
	for marker in .entered/*; do [[ ! -e $RUN/logins/${marker##*/} ]] || entered+=("${marker##*/}"); done
	((${#entered[@]})) || return 0
	say "stopping the hosts, fetching their work and removing their folders"
	visit_all leave "${entered[@]}"
	wait $! || true
}

warn_of_unlisted_hosts() {
	local marker
	for marker in .entered/*; do
		[[ -e $RUN/logins/${marker##*/} ]] ||
			say "${marker##*/} is no longer listed, but may have work in its folder $REMOTE-${marker##*/}; list it again to fetch that"
	done
}
