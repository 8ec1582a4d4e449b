#!/bin/sh
# Prints what a cell of each large phase of a count takes. README.md explains it, and -h lists its flags.
exec go run example.com/nqueens/bitsolve/internal/phasetimes "$@"
