# shellcheck shell=bash
# The part of ssh-count.sh that finds the unfinished shards, and has GNU parallel deal them out.

dealing=none    # the job of the current round
failed_rounds=0 # how many rounds in a row had a visit that died

# tend lets a moment pass, and does what is due.
tend() {
	sleep "$TICK"
	read_hosts
	((SECONDS < next_admission)) || start_admission
	if ((SECONDS >= next_progress)); then
		next_progress=$((SECONDS + FETCH_EVERY))
		! read_status 2>/dev/null || say_progress
	fi
}

# read_status sets status to the line of JSON that describes the whole count.
read_status() {
	local files=(./*.ckpt hosts/*/*.ckpt)
	status='{"n":'$N',"done":0,"records_confirmed":0,"missing_shards":["0/1"]}'
	((${#files[@]} == 0)) || status=$(./nqueens status --json "${files[@]}" | tail -n 1)
}

# field NAME prints a number, or the items of a list, from that line.
field() { sed -nE "s/.*[{,]\"$1\":(\[([^]]*)\]|([^,}]*)).*/\2\3/p" <<<"$status" | tr -d '"' | tr , '\n'; }

say_progress() {
	local percent
	percent=$(field 'done' | LC_ALL=C awk '{ printf "%.1f", int(1000 * $1) / 10 }')
	say "n = $N: $percent% counted${TWICE:+, $(field records_confirmed) records confirmed}; hosts ready: $(hosts_in ready | grep -c '') of ${#listed[@]}"
}

# plan sets STAGE, and lists its unfinished shards in $RUN/shards. It fails if there is none.
plan() {
	read_status || fail "move that file out of $folder, and run the same command again"
	[[ $(field n) == "$N" ]] || fail "$folder has a count for n = $(field n)"
	local shards
	STAGE=first shards=$(field missing_shards)
	[[ $shards || ! $TWICE ]] || STAGE=second shards=$(field unconfirmed_shards)
	# Shard I/M is the shards kI to kI + k - 1 of kM.
	awk -F/ -v least="$SHARDS" 'NF { k = int((least + $2 - 1) / $2); for (i = 0; i < k; i++) print k * $1 + i "/" k * $2 }' <<<"$shards" >"$RUN/shards"
	[[ $shards ]]
}

# write_jobs gives each shard the group of hosts that may take it, in parallel's form SHARD@GROUP. A second count
# is for the group not-NAME, where NAME last worked on the shard. If several hosts did, the one that takes it leaves out
# its own records, and those come up again in the next round.
write_jobs() {
	local files=()
	[[ $STAGE != second ]] || files=(hosts/*/*.ckpt)
	printf '%s\n' "${files[@]}" | awk -F/ '
		NR == FNR {
			split($3, part, /[-.]/) # I-of-M-TIME.ckpt
			shard = part[1] "/" part[3]
			if (part[4] + 0 > time[shard]) { time[shard] = part[4] + 0; host[shard] = $2 }
			next
		}
		{ print $0 "@" ($0 in host ? "not-" host[$0] : "any") }' - "$RUN/shards" >"$RUN/jobs"
}

# write_logins NAME... lists hosts for parallel, each with one job at a time, and in every group but its own.
write_logins() {
	local name groups
	groups=$(cut -d@ -f2 "$RUN/jobs" | sort -u)
	for name; do
		echo "@$(printf '%s\n' any "$groups" | grep -vxF "not-$name" | paste -sd+ -)/1/$name"
	done >"$RUN/next-logins"
	mv "$RUN/next-logins" "$RUN/sshlogins"
}

# spare_sole_host NAME keeps a host's own shards from it while it has others to confirm. It fails if another has come.
spare_sole_host() {
	if awk -F@ -v own="not-$1" '$2 != own' "$RUN/jobs" | grep '' >"$RUN/others"; then
		mv "$RUN/others" "$RUN/jobs"
		return
	fi
	admit_now
	[[ $(hosts_in ready) == "$1" ]] || return
	say "no other host is ready, so $1 counts its own records again"
	STAGE=second-on-same-host
	write_jobs
}

# can_go_on BEFORE AFTER says whether a round survives a change of its hosts, given their numbers. parallel would wait
# for ever with jobs that no host may take. And a host that was alone must stop confirming itself.
can_go_on() { if [[ $STAGE == first ]]; then (($2 >= 1)); else (($1 >= 2 && $2 >= 2)); fi; }

# deal runs one round.
deal() {
	local ready now
	mapfile -t ready < <(hosts_in ready)
	write_jobs
	[[ $STAGE != second ]] || ((${#ready[@]} > 1)) || spare_sole_host "${ready[0]-}" || return 0
	((${#ready[@]})) || return 0
	write_logins "${ready[@]}"
	ROUND=$((ROUND + 1))
	: >"$RUN/round-$ROUND"
	# parallel chooses the host for each job, but the job itself runs here. Its own calls of ssh would have no time limit,
	# and a count would end with its connection.
	parallel --plain --ungroup --jobs 1 --hostgroups --sshloginfile "./$RUN/sshlogins" --ssh "bash $RUN/visit.sh job-here" \
		bash "$RUN/visit.sh" count :::: "$RUN/jobs" </dev/null &
	dealing=$!
	while tend && is_running "$dealing"; do
		mapfile -t now < <(hosts_in ready)
		[[ ${now[*]} != "${ready[*]}" ]] || continue
		if can_go_on "${#ready[@]}" "${#now[@]}"; then
			ready=("${now[@]}")
			write_logins "${ready[@]}"
		else
			end_round
			rm -f "$RUN"/ready/* # admitting them again stops their counts, and fetches that work
			admit_now
		fi
	done
	[[ -e $RUN/round-$ROUND ]] || return 0
	# The shard of a visit that was killed comes up again. But visits that always die must not be tried for ever.
	if wait "$dealing"; then failed_rounds=0; else failed_rounds=$((failed_rounds + 1)); fi
	((failed_rounds < 3)) || fail "GNU parallel or its jobs failed in three rounds in a row"
}

end_round() {
	((ROUND == 0)) || rm -f "$RUN/round-$ROUND"
	end_job "$dealing"
}

await_a_host() {
	say "no host is ready; waiting for one to come back or to be added"
	until [[ $(hosts_in ready) ]]; do
		fail_if_all_refused
		tend
	done
}
