#!/usr/bin/env bash
# Fails if the exported API has changed incompatibly since the last release.
# At a release, run "scripts/check-api.sh --update" and commit the new export.
set -euo pipefail
unset CDPATH # with it, cd may pick another folder, and prints its name
cd "$(dirname "$0")/.."

released=scripts/released-api.bin
module=$(go list -m)

apidiff() {
	go run golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5 -m "$@"
}

if [[ ${1-} == --update ]]; then
	GOFLAGS=-trimpath apidiff -w "$released" "$module"
	exit
fi

# apidiff exits 0 whatever it finds.
broken=$(apidiff -incompatible "$released" "$module")
if [[ -n $broken ]]; then
	echo "$broken"
	exit 1
fi
