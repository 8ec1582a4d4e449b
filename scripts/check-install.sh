#!/usr/bin/env bash
# Checks, on the last commit, the three ways a newcomer gets nqueens: go install
# from a clone, a release archive, and importing the library into a module of
# their own. Runs on Linux and macOS, and leaves nothing behind.
set -euo pipefail
unset CDPATH # with it, cd may pick another folder, and prints its name

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect WHAT WANTED COMMAND...
expect() {
	local got
	if ! got=$("${@:3}") || [[ $got != "$2" ]]; then
		echo "FAIL  $1: got '$got', want '$2' and exit code 0" >&2
		exit 1
	fi
	echo "ok    $1"
}

git -c advice.detachedHead=false clone -q "file://$root" clone
GOBIN=$work/bin go -C clone install ./cmd/nqueens
expect "go install counts n = 16" 14772512 bin/nqueens count 16 -q

VERSION=v0.0.0-check TARGETS=$(go env GOHOSTOS)/$(go env GOHOSTARCH) clone/scripts/release.sh dist >/dev/null
(cd dist && sha256sum --quiet -c SHA256SUMS)
tar -xzf dist/*.tar.gz
expect "the archive knows its version" "nqueens version v0.0.0-check" nqueens-*/nqueens --version
expect "the archive counts n = 16" 14772512 nqueens-*/nqueens count 16 -q

mkdir user
awk '/^```go/ { inside = 1; next } inside && /^```/ { exit } inside' clone/README.md >user/main.go
promised=$(sed -n 's|.*// Output: *||p' user/main.go)
if [[ -z $promised ]]; then
	echo "FAIL  the first Go block of README.md has no '// Output: …' comment" >&2
	exit 1
fi
module=$(go -C clone list -m)
cd user
go mod init example.com/user 2>/dev/null
go mod edit -require "$module@v0.0.0" -replace "$module=../clone"
cp ../clone/go.sum .
expect "another module runs the README's example" "$promised" go run -mod=mod .
