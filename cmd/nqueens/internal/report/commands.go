package report

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/evidence"
)

// Commands has command lines for a POSIX shell. All of them may run at once.
type Commands struct {
	Finish  []string `json:"commands_to_finish,omitempty"`  // count what is missing
	Confirm []string `json:"commands_to_confirm,omitempty"` // count a second time
}

// NewCommands writes the commands for some tasks. Their new checkpoints go into the folder of the file beside.
func NewCommands(n int, tasks []bitsolve.Task, beside string) (c Commands) {
	for _, task := range tasks {
		list, kind, skip := &c.Finish, "shard", "--skip"
		if task.Second {
			list, kind, skip = &c.Confirm, "second", "--skip-confirmed"
		}
		if task.Checkpoint == "" {
			task.Checkpoint = unusedPath(filepath.Join(filepath.Dir(beside), fmt.Sprintf("%s-%d-of-%d", kind, task.Shard.Index, task.Shard.Of)))
		}
		line := fmt.Sprint("nqueens count ", n)
		if task.Shard.Of > 1 {
			line += " --shard " + task.Shard.String()
		}
		if line += " --checkpoint " + shellPath(task.Checkpoint); task.Tuning != "" {
			line += " --tuning " + string(task.Tuning)
		}
		if task.Skip != nil {
			line += " " + skip
		}
		for _, path := range task.Skip {
			line += " " + shellPath(path)
		}
		*list = append(*list, line)
	}
	return c
}

// recordCommand returns the command that counts a record, given by its name in a file.
func recordCommand(n int, record string) string {
	return fmt.Sprintf("nqueens count %d --record %s", n, strings.Replace(record, " ", ",", 1))
}

// secondOpinionCommand is like recordCommand, but saves the subtotal, so that a merge can confirm or dispute the first.
// It changes the tuning, and puts its file beside that of the first count.
func secondOpinionCommand(n int, first evidence.Outlier, runs []evidence.Contribution) string {
	tuning := bitsolve.TuningAlternative
	if slices.ContainsFunc(runs, func(run evidence.Contribution) bool {
		return run.Tuning == string(bitsolve.TuningAlternative) && slices.Contains(first.Runs, run.ID)
	}) {
		tuning = bitsolve.TuningStandard
	}
	path := unusedPath(filepath.Join(filepath.Dir(first.Files[0]), "record-"+strings.Replace(first.Record, " ", "-", 1)))
	return fmt.Sprintf("%s --tuning %s --checkpoint %s", recordCommand(n, first.Record), tuning, shellPath(path))
}

func unusedPath(stem string) string {
	path := stem + ".ckpt"
	for i := 2; ; i++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.ckpt", stem, i)
	}
}

var plainWord = regexp.MustCompile(`^[\w@+:,./-]+$`)

// shellPath writes a path so that neither a shell nor a command takes it for anything else.
func shellPath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if plainWord.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// String lists the commands under headings, and is empty if there are none.
func (c Commands) String() string {
	return listCommands("to finish the count, unless these are running:", c.Finish) +
		listCommands("to confirm every record, unless these are running:", c.Confirm)
}

func listCommands(heading string, lines []string) string {
	const most = 100
	if len(lines) == 0 {
		return ""
	}
	text := heading + "\n  " + strings.Join(lines[:min(len(lines), most)], "\n  ") + "\n"
	if len(lines) > most {
		text += fmt.Sprintf("and %d more, which \"nqueens status --json\" lists\n", len(lines)-most)
	}
	return text
}
