package main

import "testing"

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int{
		"8": 8, "010": 10, "+8": 8, "1000000": 1e6, "1_000_000": 1e6, "1e6": 1e6, "2.5E3": 2500,
		"0": 0, "-1": 0, "": 0, "eight": 0, "8.5": 0, "1.000": 0, "1.25e1": 0, "0x10": 0, "1_": 0, "1e10": 0, "1e99": 0,
	} {
		got, err := parseSize(text, 1e9)
		if got != want || (err == nil) != (want != 0) {
			t.Errorf("parseSize(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}
