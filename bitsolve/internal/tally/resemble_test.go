package tally

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func resembles(text []byte) bool {
	found, _ := Resembles(bytes.NewReader(text), int64(len(text)))
	return found
}

func TestDamagedCheckpointsAreRecognised(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/checkpoint-*/*.ckpt")
	texts := [][]byte{full(25, Whole()).Encode()} // which is longer than the two ends that are read
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		texts = append(texts, text)
	}
	if len(paths) == 0 {
		t.Fatal("the fixtures are missing")
	}
	for i, whole := range texts {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(whole)
		for damage, text := range map[string][]byte{
			"none":              whole,
			"a newer format":    []byte("nqueens checkpoint 17\n\x01\x02"),
			"only a first line": whole[:len("nqueens checkpoint")],
			"no end":            whole[:len(whole)/2],
			"no start":          whole[len(whole)/2:],
			"neither":           whole[len(whole)/2 : len(whole)-80],
			"zeros first":       append(make([]byte, 100_000), whole[len(whole)-80:]...),
			"a list after it":   append(bytes.Clone(whole), bytes.Repeat([]byte("1 3 0 2\n"), 20_000)...),
			"a BOM and CRLF":    append([]byte("\ufeff"), bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n"))...),
			"upper case":        bytes.ToUpper(whole),
			"UTF-16":            wide,
			"UTF-16, no mark":   wide[2:],
			"no-break spaces":   bytes.ReplaceAll(whole, []byte(" "), []byte("\u00a0")),
			"wide spaces":       bytes.ReplaceAll(whole, []byte(" "), []byte("\u3000\t")),
		} {
			if !resembles(text) {
				t.Errorf("file %d, with %s, is not recognised", i, damage)
			}
		}
	}
}

func TestOtherFilesDoNotResembleCheckpoints(t *testing.T) {
	for _, text := range []string{
		"", "1 3 0 2\n", "notes on an nqueens checkpoint\n", "record 3 1 is disputed:\n", "| record | subtotal |\n| 3 1 | 24 |\n",
		strings.Repeat("0", 64) + "  nqueens.zip\n",
	} {
		if resembles([]byte(text)) {
			t.Errorf("%q is taken for one", text)
		}
	}
}
