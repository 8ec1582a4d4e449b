#!/usr/bin/env bash
set -euo pipefail
unset CDPATH # with it, cd may pick another folder, and prints its name

usage='Usage: scripts/release.sh [FOLDER]

Builds static archives of nqueens, and their SHA256SUMS, in FOLDER (default: dist
in the checkout). Needs go, tar, zip and sha256sum.

  VERSION  what nqueens --version prints (default: from git describe)
  TARGETS  platforms, such as "linux/amd64 darwin/arm64" (default: Linux, macOS
           and Windows, each on amd64 and arm64)'
case "$#:${1-}" in
1:-h | 1:--help) echo "$usage" && exit ;;
0: | 1:[!-]*) ;;
*) echo "$usage" >&2 && exit 2 ;;
esac

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/dist}"
out=$(cd "${1:-$root/dist}" && pwd)
cd "$root"
version=${VERSION:-$(git describe --tags --always --dirty)}
targets=${TARGETS:-$(echo {linux,darwin,windows}/{amd64,arm64})}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# The licences of the code linked in ask to travel with the binary.
notices() {
	{
		echo "Go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/nqueens | sort -u
	} | while read -r module folder; do
		printf '\n==== %s ====\n\n' "$module"
		find "$folder/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' \) -exec cat {} +
	done
}

archives=()
for target in $targets; do
	export CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/}
	name=nqueens-$version-$GOOS-$GOARCH
	go build -trimpath -ldflags "-s -w -X main.version=$version -X example.com/nqueens/bitsolve/internal/ledger.version=$version" -o "$stage/$name/" ./cmd/nqueens
	cp LICENSE README.md "$stage/$name"
	notices >"$stage/$name/NOTICES.txt"
	if [[ $GOOS == windows ]]; then
		archives+=("$name.zip")
		(cd "$stage" && zip -qr "$name.zip" "$name")
	else
		archives+=("$name.tar.gz")
		tar -C "$stage" -czf "$stage/$name.tar.gz" "$name"
	fi
done

# Nothing reaches the folder until every platform has built.
cd "$stage"
sha256sum "${archives[@]}" >SHA256SUMS
mv "${archives[@]}" SHA256SUMS "$out"
cat "$out/SHA256SUMS"
