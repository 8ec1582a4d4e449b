package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/localsearch"
)

// flagRules says, for each command, which flags go together. A flag that would have no effect is refused,
// never ignored. Each entry returns the error of the first rule that a command line breaks.
var flagRules = map[string]func(commandLine) error{
	"count": func(c commandLine) error {
		forTheSplit := []string{"check", "estimate", "machines", "engine", "kernel", "tuning", "memory", "checkpoint", "checkpoint-every", "shard"}
		return cmp.Or(
			heatMapRule(c),
			partialCountRules(c),
			c.refuse(c.on("by-square"), "to --by-square", append(forTheSplit, "unique", "pawns")...),
			c.refuse(c.given("pawns"), "to a board with pawns", append(forTheSplit, "puzzle")...),
			c.refuse(c.given("puzzle"), "to a puzzle", "unique", "check", "estimate", "checkpoint", "checkpoint-every", "shard", "machines"),
			c.refuse(c.on("estimate") && c.given("shard"), "to --estimate --shard", "check", "checkpoint", "checkpoint-every", "unique", "machines"),
			c.refuse(c.on("estimate"), "to --estimate", "check", "checkpoint", "checkpoint-every"),
			c.refuse(!c.on("estimate"), "without --estimate", "machines"),
			c.refuse(!c.on("estimate") && !c.given("checkpoint"), "without --checkpoint", "checkpoint-every", "shard", "skip-confirmed"),
			c.needsName("checkpoint"),
			c.refuse(c.given("shard"), "to a shard, which has no total", "check", "unique"),
			c.refuse(isRange(c.args) && !c.given("puzzle"), "to a range", "checkpoint", "shard", "by-square", "diagonals", "puzzle-layout", "queen", "blocked"),
			puzzleRules(c),
		)
	},
	"estimate": func(c commandLine) error {
		return cmp.Or(heatMapRule(c), c.refuse(isRange(c.args), "to a range", "by-square"), puzzleRules(c))
	},
	"sample": func(c commandLine) error { return cmp.Or(puzzleRules(c), c.needsName("output")) },
	"reach": func(c commandLine) error {
		toTask := "to task " + c.value("task")
		return cmp.Or(
			c.refuse(c.is("task", "count"), toTask, "misses"),
			c.refuse(c.is("task", "first") && !c.is("engine", "auto", "reference"), toTask, "engine"),
			c.refuse(c.is("task", "first"), toTask, "kernel", "memory"),
			c.refuse(c.is("task", "list", "one"), toTask, "engine", "kernel", "memory", "misses"),
			c.refuse(c.on("scaling") && c.is("task", "first", "one"), toTask, "scaling"),
			c.refuse(c.on("scaling") && c.is("engine", "reference"), "to the reference engine, which has one thread", "scaling"),
			c.refuse(!c.on("scaling"), "without --scaling", "size"),
			c.refuse(c.given("size"), "with --size", "budget"),
			c.needsFile("svg"),
		)
	},
	"merge": func(c commandLine) error {
		return cmp.Or(
			c.needsFile("output"), c.needsFile("report"), c.needsFile("tsv"),
			forbid(c.given("tsv") && c.given("report") && filepath.Clean(c.value("tsv")) == filepath.Clean(c.value("report")), "--tsv and --report need different files"),
		)
	},
	"audit": func(c commandLine) error {
		return c.refuse(c.on("seed-from-subtotals"), "with --seed-from-subtotals", "seed")
	},
	"recount": func(c commandLine) error { return c.needsFile("output") },
	"list": func(c commandLine) error {
		return cmp.Or(
			pawnRules(c),
			puzzleRules(c),
			c.refuse(c.given("puzzle"), "to a puzzle", "unique"),
			c.needsName("output"),
		)
	},
	"solve": func(c commandLine) error {
		method := c.value("method")
		if method == "" && !c.given("puzzle") && !c.given("pawns") {
			method = "construct"
		}
		return cmp.Or(
			c.refuse(c.given("pawns"), "to a board with pawns", "method", "rows"),
			c.refuse(c.given("puzzle"), "to a puzzle", "rows"),
			c.refuse(method != "construct", "to method "+method, "rows"),
			c.refuse(c.is("format", "svg"), "to format svg, which draws a whole board", "rows"),
			pawnRules(c),
			puzzleRules(c),
			forbid(c.given("puzzle") && !c.is("method", "", "first", "random"),
				"--method "+method+" does not apply to a puzzle: use first or random, or leave it out"),
			c.refuse(method == "construct" || method == "first", "to method "+method+"; try --method random", "seed"),
			c.needsName("output"),
		)
	},
	"verify": func(c commandLine) error {
		return cmp.Or(
			forbid(!c.is("pawns", "0") && (c.on("all") || c.given("puzzle")), "--pawns does not apply to --all or a puzzle"),
			c.refuse(c.given("puzzle"), "to a puzzle", "unique", "size"),
			c.needsFile("svg"),
			c.refuse(!c.on("all"), "without --all", "unique", "threads"),
			// --queen needs no puzzle here, since it also applies to the grids of the solutions.
			c.refuse(!c.given("puzzle"), "without --puzzle", "diagonals", "puzzle-layout", "blocked"),
		)
	},
	"play": puzzleRules,
	"generate": func(c commandLine) error {
		return cmp.Or(
			c.refuse(!c.is("format", "svg"), "without --format svg", "count", "coordinates"),
			c.needsFile("answers"),
			c.needsName("output"),
		)
	},
	"trials": func(c commandLine) error {
		return cmp.Or(
			forbid(!c.given("method"), fmt.Sprintf("--method is needed: one of %v", localsearch.Methods())),
			c.refuse(!c.is("method", "hill-climb"), "to --method "+c.value("method"), "sideways"),
		)
	},
}

// partialCountRules covers the flags of count that choose some records or the symmetric solutions.
func partialCountRules(c commandLine) error {
	skipping := []string{"skip", "skip-confirmed"}
	withFiles := c.given("checkpoint") || slices.ContainsFunc(skipping, c.given)
	otherCounts := []string{"by-square", "pawns", "puzzle", "estimate"}
	return cmp.Or(
		c.refuse(c.given("symmetric"), "to --symmetric", slices.Concat(otherCounts, skipping,
			[]string{"unique", "engine", "kernel", "tuning", "memory", "checkpoint", "shard", "record", "half-turn"})...),
		c.refuse(c.given("record"), "to one record", slices.Concat(otherCounts, skipping, []string{"unique", "check", "shard", "half-turn"})...),
		c.refuse(slices.ContainsFunc(skipping, c.given), "to a count that skips records", otherCounts...),
		c.refuse(!withFiles, "without --checkpoint or --skip", "half-turn"),
		c.refuse(c.given("shard"), "to a shard, which has no total", "half-turn"),
		c.refuse(isRange(c.args), "to a range", "skip", "skip-confirmed", "record"),
	)
}

func heatMapRule(c commandLine) error {
	return forbid(c.given("svg") && (!c.on("by-square") || c.is("svg", "") || c.is("svg", "-") && c.on("json")),
		"--svg needs --by-square and a file name, which under --json cannot be -")
}

// puzzleRules covers the flags that say how to read a puzzle.
func puzzleRules(c commandLine) error {
	return c.refuse(!c.given("puzzle"), "without --puzzle", "diagonals", "puzzle-layout", "blocked", "queen")
}

// pawnRules covers the commands that write boards with pawns, which only a grid or a picture can show.
func pawnRules(c commandLine) error {
	pawns := c.given("pawns")
	return cmp.Or(
		c.refuse(pawns && !c.is("format", "svg"), "to a board with pawns", "base", "coordinates"),
		c.refuse(pawns, "to a board with pawns", "puzzle", "puzzle-layout", "queen", "blocked", "diagonals"),
		forbid(pawns && c.given("format") && !c.is("format", "grid", "svg"), "format "+c.value("format")+" cannot show pawns: use grid or svg"),
		c.refuse(pawns && !c.on("coordinates"), "without --coordinates", "base"),
	)
}

// checkFlagRules runs before every command.
func checkFlagRules(cmd *cobra.Command, args []string) error {
	if rules, ok := flagRules[cmd.Name()]; ok {
		return rules(commandLine{cmd, args})
	}
	return nil
}

// A commandLine is what the user typed, after parsing. Its methods panic if the command has no flag of the
// given name, so that a misspelt rule cannot go unnoticed.
type commandLine struct {
	cmd  *cobra.Command
	args []string
}

func (c commandLine) given(flag string) bool   { return c.cmd.Flag(flag).Changed }
func (c commandLine) value(flag string) string { return c.cmd.Flag(flag).Value.String() }
func (c commandLine) on(flag string) bool      { return c.is(flag, "true") }

// is reports whether a flag has one of some values, given or by default.
func (c commandLine) is(flag string, values ...string) bool {
	return slices.Contains(values, c.value(flag))
}

// refuse fails if a condition holds and any of some flags was given. The reason completes the sentence
// "--flag does not apply".
func (c commandLine) refuse(condition bool, reason string, flags ...string) error {
	for _, flag := range flags {
		if c.given(flag) && condition {
			return fmt.Errorf("--%s does not apply %s", flag, reason)
		}
	}
	return nil
}

// needsName fails if a flag was given an empty value.
func (c commandLine) needsName(flag string) error {
	return forbid(c.given(flag) && c.is(flag, ""), "--"+flag+" needs a file name")
}

// needsFile is like needsName for a flag that cannot take - for standard output either.
func (c commandLine) needsFile(flag string) error {
	return forbid(c.given(flag) && c.is(flag, "", "-"), "--"+flag+" needs a file name")
}

func forbid(condition bool, message string) error {
	if condition {
		return errors.New(message)
	}
	return nil
}

// isRange reports whether the first argument of a command is a range of sizes, such as 4..18.
func isRange(args []string) bool { return len(args) > 0 && strings.Contains(args[0], "..") }
