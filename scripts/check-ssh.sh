#!/usr/bin/env bash
# Proves ssh-count.sh on real ssh servers. Starts private ones on loopback ports, with throwaway keys, runs the script
# through each of the mishaps below, and stops what it started.
#
#   scripts/check-ssh.sh [N]
#
# Needs Linux, what ssh-count.sh needs, and Debian's openssh-server and procps, but neither root nor systemd. It takes
# some minutes. N, 21 by default, must take a while on one thread, so that the mishaps strike in mid-count.
set -euo pipefail
unset CDPATH # with it, cd may pick another folder, and prints its name
shopt -s nullglob

n=${1:-21} first_port=${PORT:-22301} hosts=(ash birch cedar)
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=scripts/await.sh
source "$root/scripts/await.sh"
work=$(mktemp -d)
cd "$work"
export SSH_CONFIG=$work/ssh_config FETCH_EVERY=2 PATIENCE=${PATIENCE:-8} SHARDS=12
folder="q $n; \$(touch ran) 'it''s' \"*\" {} & |" script=none

fail() {
	echo "check-ssh: $*" >&2
	tail -n 40 script.log >&2 || true
	exit 1
}

# Each host has a folder of its own as its home, and every process of the host has that in its environment.
start_host() {
	TEST_HOST=$work/$1 /usr/sbin/sshd -f "$work/$1.conf" -E "$work/$1.log"
	await 10 "the server of $1" test -s "$1.pid"
}

# signal_host SIGNAL HOST reaches its server, its connections and its counts.
signal_host() {
	local pids=() file
	[[ ! -s $2.pid ]] || pids=("$(<"$2.pid")")
	[[ ! ${pids-} ]] || mapfile -t -O 1 pids < <(pgrep --parent "${pids[0]}")
	for file in $(grep -lsxzF "TEST_HOST=$work/$2" /proc/[0-9]*/environ); do pids+=("${file//[^0-9]/}"); done
	kill "-$1" "${pids[@]}" 2>/dev/null || true
	[[ $1 != KILL ]] || rm -f "$2.pid"
}

stop() {
	kill -KILL "$script" 2>/dev/null || true
	for host in "${hosts[@]}"; do signal_host KILL "$host"; done
	rm -rf "$work"
}
trap stop EXIT

((EUID != 0)) || mkdir -p /run/sshd # a server that runs as root insists on it
ssh-keygen -q -t ed25519 -N '' -f client_key
ssh-keygen -q -t ed25519 -N '' -f server_key
echo "* $(<server_key.pub)" >known_hosts
for i in "${!hosts[@]}"; do
	host=${hosts[i]}
	mkdir "$host"
	cat >"$host.conf" <<-CONF
		ListenAddress 127.0.0.1:$((first_port + i))
		HostKey $work/server_key
		AuthorizedKeysFile $work/client_key.pub
		AuthenticationMethods publickey
		PidFile $work/$host.pid
		StrictModes no
		SetEnv TEST_HOST=$work/$host HOME=$work/$host
		ForceCommand cd && eval "\$SSH_ORIGINAL_COMMAND"
	CONF
	printf 'Host %s\n  Port %d\n' "$host" $((first_port + i)) >>ssh_config
	start_host "$host"
done
cat >>ssh_config <<CONF
Host *
  HostName 127.0.0.1
  IdentityFile $work/client_key
  IdentitiesOnly yes
  IdentityAgent none
  UserKnownHostsFile $work/known_hosts
CONF

start_script() {
	"$root/scripts/ssh-count.sh" "$@" hosts.txt "$folder" --memory 1GiB >total 2>script.log &
	script=$!
}
has_ended() { ! kill -0 "$script" 2>/dev/null; }

# finish CODE waits for the script.
finish() {
	local code=0
	await 1800 "the script" has_ended
	wait "$script" || code=$?
	((code == $1)) || fail "the script exited with $code, not $1"
}

said() { grep -q "$1" script.log; }
counts_of() { pgrep -f "^$work/$1/.*/nqueens count .*--shard"; }
records_in() { cat /dev/null "$@" | grep -c '^record' || true; }

# is_amid_a_shard HOST succeeds if home has some of the shard that the host is counting.
is_amid_a_shard() {
	local current=("$1"/*/work/*.go)
	[[ ${current-} ]] && counts_of "$1" >/dev/null && grep -qs '^record' "$folder/hosts/$1/$(basename "${current[0]}" .go).ckpt"
}

# shellcheck disable=SC2016
for line in 'ash birch' 'ash;touch ran' '$(touch ran)' '-oProxyCommand=touch'; do
	echo "$line" >hosts.txt
	start_script "$n"
	finish 2
	said "is not a host" || fail "the host $line was not refused for its name"
done
echo "ok: host names with spaces or shell signs are refused"

printf '\xef\xbb\xbf# rented today\r\n 1/ash \r\n\r\n1/birch\r\n' >hosts.txt
start_script "$n"
await 300 "work from birch" is_amid_a_shard birch
signal_host KILL birch
await 60 "the loss of birch" said "birch is away"
kept=$(records_in "$folder"/hosts/birch/*)
((kept > 0)) || fail "the work of birch was lost with it"
echo "ok: a host was killed, and $kept of its records had come home"

echo 1/cedar >>hosts.txt
await 300 "work from cedar" is_amid_a_shard cedar
echo "ok: a host that was added took work"

signal_host STOP cedar
await 60 "the loss of cedar" said "cedar is away"
signal_host CONT cedar
await 120 "the return of cedar" eval '(($(grep -c "cedar is ready" script.log) > 1))'
echo "ok: a host was stopped, was given up, and came back"

await 300 "work from ash" is_amid_a_shard ash
{ kill -KILL "$script" && wait "$script"; } 2>/dev/null || true
await 300 "the end of the shard on ash" eval '! counts_of ash >/dev/null'
unfetched=(ash/*/work/*.ckpt)
cp "${unfetched[0]}" finished-alone
before=$(records_in "$folder"/hosts/*/*)
rm -rf birch/* # it comes back as a fresh machine
start_host birch
start_script --twice "$n"
await 300 "work from birch" is_amid_a_shard birch
cmp finished-alone "$folder/hosts/ash/${unfetched[0]##*/}" || fail "what ash counted while the script was dead did not come home"
(($(records_in "$folder"/hosts/birch/*) > kept)) || fail "the earlier work of birch was lost"
echo "ok: the script was killed with $before records, and went on; so did the killed host, with an empty disk"

await 300 "work from ash" is_amid_a_shard ash
# shellcheck disable=SC2046
kill -STOP $(counts_of ash)
await 60 "the end of the patience with ash" said "ash is away: .* stopped saving"
echo "ok: a count that hung on a host that still answered was given up"

finish 0
said "n = $n: agrees with the published" || fail "the total was not checked"
cmp -s total "$folder/total.txt" && grep -q "Every record was confirmed" "$folder/report.md" || fail "there is no total or no report"
(cd "$folder" && grep -qF "$(sha256sum all.ckpt)" report.md) || fail "the report does not have the hash of all.ckpt"
records=$(($(grep -c '' "$folder/subtotals.tsv") - 1))
on_two=$(for host in "${hosts[@]}"; do grep -h '^record' "$folder/hosts/$host"/* | sort -u; done | sort | uniq -d | grep -c '')
((on_two == records)) || fail "only $on_two of $records records were counted on two hosts"
counts=$(records_in "$folder"/hosts/*/*)
# Only a host that comes back after its shard was dealt out again brings work that was not needed.
((100 * counts <= 202 * records)) || fail "$records records were counted $counts times"
echo "ok: Q($n) = $(<total), with each record on two hosts; $counts counts of $records records came home"

# seal FILE prints the lines of a checkpoint, and then their checksum.
seal() { cat "$1" && echo "sha256 $(sha256sum <"$1" | cut -d' ' -f1)"; }

# plant FILE adds 8 solutions to its last subtotal, which no check of the total can notice, and mends the checksum.
plant() {
	head -n -1 "$1" | awk '{ if (NR > 1) print last; last = $0 } END { $0 = last; printf "record %s %s %.0f\n", $2, $3, $4 + 24 }' >planted
	seal planted >"$1"
}
rm "$folder/all.ckpt"
plant "$(grep -l '^record' "$folder"/hosts/ash/* | head -n 1)"
start_script --twice "$n"
finish 1
[[ ! -s total && ! -e $folder/total.txt && ! -e $folder/report.md ]] || fail "a dispute left a total or a report"
eval "$(grep 'nqueens recount .*hosts' script.log)" >recount.log 2>&1 || fail "the recount failed"
start_script --twice "$n"
finish 0
grep -q '| wrong |' "$folder/report.md" || fail "the report does not list the dispute"
echo "ok: a planted record stopped the total, until the printed recount settled it"

folder=alone
echo ash >hosts.txt
start_script --twice 14
finish 0
[[ $(<total) == 365596 ]] && said "counts its own records again" || fail "a single host did not count twice"
echo "ok: a single host counted twice"

folder=unreached
echo ash >hosts.txt
start_script 14
finish 0
signal_host KILL cedar
echo cedar >hosts.txt
start_script --twice 14
finish 3
[[ -s $folder/total.txt && -s $folder/report.md ]] || fail "a run that reached no host removed the results"
cp "$folder"/{all,rival}.ckpt
plant "$folder/rival.ckpt"
start_script --twice 14
finish 3
[[ ! -e $folder/total.txt && ! -e $folder/report.md ]] || fail "a run that reached no host left a total beside a dispute"
rm "$folder/rival.ckpt"
start_host cedar
echo "ok: a run that reached no host left the results alone, until they were disputed"

# These empty checkpoints make it seem that birch worked on every shard last, a day from now.
for file in "$folder"/hosts/ash/*; do
	shard=${file##*/}
	mkdir -p "$folder/hosts/birch"
	head -n 3 "$file" >planted
	seal planted >"$folder/hosts/birch/${shard%-*}-$(($(date +%s) + 86400)).ckpt"
done
printf '1/ash\n1/birch\n' >hosts.txt
start_script --twice 14
await 180 "a second count after the clock went back" has_ended
finish 0
echo "ok: a second count ended although the clock had gone back"

echo 1/ash >hosts.txt
folder=killed
start_script 26
await 300 "the refusal of ash" eval 'pkill -KILL -f "^$work/ash/.*/nqueens count .*--shard"; said "ash is refused: .* three attempts"'
finish 2
echo "ok: a host whose counts were always killed was refused"

# Here each link drops before the first fetch, so the work comes home only when the host is admitted again.
folder=dropped
FETCH_EVERY=5 SHARDS=1 start_script 23
await 300 "the admission of ash" said "ash is ready"
await 300 "four losses of ash" eval 'pkill -KILL -f "^sh nqueens-23-$(<dropped/.id)-ash/host.sh wait"; has_ended || (($(grep -c "ash is away" script.log) > 3))'
! said "ash is refused" || fail "a host that brought work on each attempt was refused"
kill -TERM "$script"
finish 143
echo "ok: a host whose link kept dropping was kept for the work that it brought"

# No fetch is due here before the signal. The visit that waits for the count wakes up just as the last fetch begins.
folder=fetched
for trial in 1 2 3; do
	before=$(records_in "$folder"/hosts/ash/*)
	FETCH_EVERY=600 SHARDS=1 start_script 23
	await 300 "a save on ash" eval '(($(records_in ash/nqueens-23-*/work/*.ckpt) > 0))'
	saved=$(records_in ash/nqueens-23-*/work/*.ckpt)
	kill -TERM "$script"
	finish 143
	(($(records_in "$folder"/hosts/ash/*) >= before + saved)) || fail "SIGTERM number $trial lost work"
done
echo "ok: SIGTERM brought home all that a host had saved"

folder=idle
timeout 120 "$root/scripts/ssh-count.sh" 14 hosts.txt "$folder" --help >total 2>script.log && fail "an option that counts nothing passed"
said "every host was refused" || fail "an option that counts nothing did not end the script"
echo "ok: a host that prints no count is refused"

folder=interrupted
start_script 26
await 300 "a count on ash" counts_of ash >/dev/null
echo "a sh" >hosts.txt
await 60 "the warning" said "passing over a line"
sleep 5
! has_ended || fail "a slip in the file of hosts ended the script"
kill -TERM "$script"
finish 143
echo "ok: a slip in the file of hosts stopped nothing"

# From its second line on, this log has no reader.
echo 1/ash >hosts.txt
"$root/scripts/ssh-count.sh" 26 hosts.txt "$folder" --memory 1GiB 2> >(head -n 1 >script.log) &
script=$!
await 300 "a count on ash" counts_of ash >/dev/null
echo 1/birch >>hosts.txt
await 120 "a count on birch" counts_of birch >/dev/null
kill -HUP "$script"
finish 129
echo "ok: a host joined after the reader of the log had gone"

# Here the script has a process group of its own, and the signals go to all of it, as those of a terminal do.
echo 1/ash >hosts.txt
setsid "$root/scripts/ssh-count.sh" 26 hosts.txt "$folder" --memory 1GiB 2>script.log &
script=$!
await 300 "a count on ash" counts_of ash >/dev/null
first_count=$(counts_of ash)
pkill -KILL --session "$script" --full '^bash [^ ]*/visit.sh count'
await 60 "the next count on ash" eval "counts_of ash | grep -qvx ${first_count@Q}"
[[ $(counts_of ash | grep -c '') == 1 ]] || fail "a killed visit left two counts on ash"
echo "ok: a visit was killed, and its count was stopped before the next began"

signal_host STOP ash # which holds up the cleaning
kill -TERM -- "-$script"
await 60 "the cleaning" said "stopping the hosts"
sleep 2
kill -HUP -- "-$script"
sleep 1
! flock --nonblock "$folder/.lock" true || fail "the folder was unlocked during the cleaning"
signal_host CONT ash
finish 143
leftovers=$(counts_of '[a-z]*' || true; find "${hosts[@]}" -mindepth 1 -maxdepth 1 -name 'nqueens-*'; find . -name ran)
[[ ! $leftovers ]] || fail "this was left behind: $leftovers"
echo "ok: SIGTERM, SIGHUP and one after the other stopped the hosts, and no host has a count or a folder left"
