package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A series is one program's times, in seconds, by board size.
type series struct {
	name    string
	seconds map[int]float64
}

// Limits of what the axes can show legibly.
const (
	maxN                   = 64
	minSeconds, maxSeconds = 1e-6, 1e9
)

// parseTimes reads tab-separated values with the columns program, n and seconds,
// in any order and among any others. Series come in order of first mention.
func parseTimes(text string) (all []series, err error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("the file is not UTF-8 text")
	}
	text = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(text)
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes = '\t', -1, true
	var columns []int
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		switch {
		case strings.Join(row, "") == "":
		case columns == nil: // a title or note may stand above the headings
			columns = findColumns(row, "program", "n", "seconds")
		case len(row) <= slices.Max(columns):
			err = errors.New("too few columns")
		default:
			all, err = addTime(all, row[columns[0]], row[columns[1]], row[columns[2]])
		}
		if err != nil {
			line, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	if len(all) == 0 {
		return nil, errors.New("no times under tab-separated headings program, n and seconds")
	}
	return all, nil
}

// findColumns returns the index of each heading in row, or nil if one is missing.
func findColumns(row []string, headings ...string) (columns []int) {
	for _, heading := range headings {
		i := slices.IndexFunc(row, func(cell string) bool { return strings.EqualFold(cell, heading) })
		if i < 0 {
			return nil
		}
		columns = append(columns, i)
	}
	return columns
}

func addTime(all []series, name, size, time string) ([]series, error) {
	if name == "" {
		return nil, errors.New("the program has no name")
	}
	n, err := strconv.Atoi(size)
	if err != nil || n < 1 || n > maxN {
		return nil, fmt.Errorf("n must be a whole number from 1 to %d, not %q", maxN, size)
	}
	seconds, err := strconv.ParseFloat(time, 64)
	if inRange := minSeconds <= seconds && seconds <= maxSeconds; err != nil || !inRange {
		return nil, fmt.Errorf("seconds must be a number such as 1.5, from %g to %g, not %q", minSeconds, maxSeconds, time)
	}
	i := slices.IndexFunc(all, func(s series) bool { return strings.EqualFold(s.name, name) })
	if i < 0 {
		i, all = len(all), append(all, series{name, map[int]float64{}})
	}
	if _, repeated := all[i].seconds[n]; repeated {
		return nil, fmt.Errorf("%q already has a time for n = %d", name, n)
	}
	all[i].seconds[n] = seconds
	return all, nil
}
