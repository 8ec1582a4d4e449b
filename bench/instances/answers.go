package main

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An instance is a puzzle whose verdict is known.
type instance struct {
	path      string
	diagonals int // how many of the file's to take, or 0 for the whole file
	solvable  bool
}

func (in instance) String() string {
	if in.diagonals == 0 {
		return filepath.Base(in.path)
	}
	return fmt.Sprintf("%s, D = %d", filepath.Base(in.path), in.diagonals)
}

// maxDiagonals bounds the instances that one line of answers stands for.
const maxDiagonals = 10_000

func readAnswers(path, folder string) (instances []instance, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	table := csv.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	table.Comma = '\t'
	var headings []string
	for {
		cells, err := table.Read()
		switch {
		case errors.Is(err, io.EOF) && len(instances) > 0:
			return instances, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("%s names no instances", path)
		case err != nil:
			return nil, fmt.Errorf("%s: %w", path, err)
		case strings.TrimSpace(strings.Join(cells, "")) == "":
			continue
		case headings == nil:
			headings = cells
			continue
		}
		more, err := instancesOf(folder, func(heading string) string {
			at := slices.IndexFunc(headings, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), heading) })
			if at < 0 {
				return ""
			}
			return strings.TrimSpace(cells[at])
		})
		if err != nil {
			line, _ := table.FieldPos(0)
			return nil, fmt.Errorf("%s: line %d: %w", path, line, err)
		}
		instances = append(instances, more...)
	}
}

// instancesOf reads one line of answers, whose cell under each heading is given.
func instancesOf(folder string, cell func(heading string) string) (instances []instance, err error) {
	if cell("file") == "" {
		return nil, errors.New("expected a name under the heading file, in tab-separated columns")
	}
	path := filepath.Join(folder, cell("file"))
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	if verdict := strings.ToLower(cell("solvable")); verdict == "yes" || verdict == "no" {
		return []instance{{path: path, solvable: verdict == "yes"}}, nil
	}
	upTo, err1 := strconv.Atoi(cell("solvable_up_to_d"))
	largest, err2 := strconv.Atoi(cell("largest_d_published"))
	if cmp.Or(err1, err2) != nil || largest < 1 || largest > maxDiagonals {
		return nil, fmt.Errorf("expected yes or no under solvable, or numbers up to %d under solvable_up_to_d and largest_d_published", maxDiagonals)
	}
	for d := 1; d <= largest; d++ {
		instances = append(instances, instance{path, d, d <= upTo})
	}
	return instances, nil
}
