#!/usr/bin/env bash
# Times one huge solution with two builds of nqueens, in turns, and GNU seq beside them. See bench/README.md.
set -euo pipefail

if (($# < 2 || $# > 3)); then
	echo "Usage: bench/solve.sh OLD NEW [ROUNDS]" >&2
	exit 2
fi
old=$1 new=$2 rounds=${3-3}
export LC_ALL=C
TIMEFORMAT=%R

# seconds COMMAND PROGRAM runs a command line in which nqueens stands for the program, and prints its wall time.
seconds() {
	{ time program=$2 bash -o pipefail -c 'nqueens() { "$program" "$@"; }; '"$1" >/dev/null 2>&3; } 3>&2 2>&1
}

median() { printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"; }

echo '| work | old | new | ratio |'
echo '|---|--:|--:|--:|'
for work in 'seq 0 99999999' 'nqueens solve 1e8' 'nqueens solve 1e8 --format pairs' 'nqueens solve 1e8 | nqueens verify -q' \
	'nqueens solve 1e7 --method random --seed 1' 'nqueens solve 1e8 --method random --seed 1'; do
	olds=() news=()
	for ((round = 0; round < rounds; round++)); do
		olds+=("$(seconds "$work" "$old")")
		news+=("$(seconds "$work" "$new")")
	done
	awk -v work="${work//|/\\\\|}" -v old="$(median "${olds[@]}")" -v new="$(median "${news[@]}")" \
		'BEGIN { printf "| `%s` | %.2f | %.2f | %.3f |\n", work, old, new, new / old }'
done
