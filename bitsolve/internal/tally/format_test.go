package tally

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// full returns a finished tally of made-up subtotals, each over 64 bits.
func full(n int, shard Shard) *Tally {
	t := New(n, shard)
	t.Runs[someRun.ID] = someRun
	share := t.Missing()
	for i, record := range share {
		t.Add(record, new(big.Int).Lsh(big.NewInt(int64(3*(i+1))), 64), []string{evidence.Unknown, someRun.ID}[i%2])
	}
	return t
}

var someRun = evidence.Run{
	ID: "00ff00ff00ff00ff", Version: "v1.2.3", Kernel: "go", Tuning: "standard", CPU: `A  "Quoted" \ CPU é`, Host: "Node\n7", Threads: 2, Shards: 1,
	Start: time.Unix(1.8e9, 0), WallTime: 1234567 * time.Microsecond, CPUTime: 100 * time.Hour,
}

func sealed(body string) []byte {
	return fmt.Appendf(nil, "%ssha256 %x\n", body, sha256.Sum256([]byte(body)))
}

func TestTotalIsExact(t *testing.T) {
	tally := full(20, Whole())
	records := int64(len(tally.Claims))
	want := new(big.Int).Lsh(big.NewInt(records*(records+1)/2), 64)
	if got, whole := tally.Total(); !whole || got.Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := string(full(11, Shard{1, 2}).Encode())
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":            clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           utf16,
		"spacing":          strings.NewReplacer(" ", " \t", "\n", " \n\n ").Replace(clean),
		"capitals":         strings.ToUpper(clean),
		"no final newline": strings.TrimSpace(clean),
	} {
		if got, err := Decode([]byte(text)); err != nil || string(got.Encode()) != clean {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEveryTruncationAndBitFlipIsRefusedOrHarmless(t *testing.T) {
	clean := full(9, Whole()).Encode()
	for i := range len(clean) - 1 {
		if _, err := Decode(clean[:i]); err == nil {
			t.Errorf("the first %d bytes were accepted", i)
		}
		for bit := range 8 {
			damaged := bytes.Clone(clean)
			damaged[i] ^= 1 << bit
			if got, err := Decode(damaged); err == nil && !bytes.Equal(got.Encode(), clean) {
				t.Errorf("bit %d of byte %d changed the contents", bit, i)
			}
		}
	}
}

const header = "nqueens checkpoint 1\nn 8\nshard 0/1\n"

func TestNonsenseUnderAValidChecksum(t *testing.T) {
	if _, err := Decode(sealed(header + "record 1 1 5\n")); err != nil {
		t.Fatal(err)
	}
	run := formatRun(someRun) + "\n"
	withRun := strings.Replace(header, "1", "2", 1) + run
	if _, err := Decode(sealed(withRun + "record 1 1 5\nrecord 1 1 6\n")); err != nil {
		t.Fatal(err)
	}
	for _, body := range []string{
		header + run,
		withRun + run,
		withRun + "record 3 3 5\nrecord 1 1 5\n",
		strings.Replace(withRun, someRun.ID, evidence.Unknown, 1),
		strings.Replace(withRun, "100h", "-100h", 1),
		strings.Replace(withRun, "shards 1", "shards 0", 1),
		strings.Replace(withRun, "start 2", "start x", 1),
		strings.Replace(withRun, `"go"`, `"g\x1b"`, 1),
		strings.Replace(withRun, ` kernel "go"`, "", 1),
		"nqueens checkpoint 1\n",
		"nqueens checkpoint 1\nn 33\nshard 0/1\n",
		"nqueens checkpoint 1\nn 8\nshard 1/1\n",
		"nqueens checkpoint 1\nn 8\nshard 0/0\n",
		"nqueens checkpoint 1\nn 8\nshard 1/2\nrecord 0 0 0\n",
		header + "record 1 1 5\nrecord 1 1 5\n",
		header + "record 2 1 5\n",
		header + "record 65537 1 5\n",
		header + "record 1 1 -5\n",
		header + "record 1 1 5 6\n",
		header + "record 1 1\n",
		header + "record 1 1 " + strings.Repeat("9", 41) + "\n",
	} {
		if _, err := Decode(sealed(body)); err == nil {
			t.Errorf("accepted %q", body)
		}
	}
}

func TestFilesStaySmall(t *testing.T) {
	for n, limit := range map[int]int{28: 2 << 20, 31: maxFileSize / 8} {
		if size := len(full(n, Whole()).Encode()); size > limit {
			t.Errorf("n = %d: %d bytes", n, size)
		}
	}
}

// Stored shards depend on these values.
func TestOwnersNeverChange(t *testing.T) {
	var got []int
	for _, position := range []int{0, 1, 2, 3, 4, 5, 1000, 400_000} {
		got = append(got, Owner(position, 64).Index)
	}
	if fmt.Sprint(got) != "[0 39 15 54 30 5 2 38]" {
		t.Errorf("owners %v", got)
	}
}

func TestAShardHasTheRecordsThatItOwns(t *testing.T) {
	for _, n := range []int{1, 8, 15, 20} {
		for _, of := range []int{1, 2, 7, 64, 5000} {
			owned := map[Shard][]grid.Record{}
			for position, record := range Grid(n) {
				owned[Owner(position, of)] = append(owned[Owner(position, of)], record)
			}
			for index := range of {
				if shard := (Shard{index, of}); !slices.Equal(shard.Records(n), owned[shard]) {
					t.Fatalf("n = %d, shard %s: got %v, want %v", n, shard, shard.Records(n), owned[shard])
				}
			}
		}
	}
}

// The fuzzer could never guess a checksum, so each input is also tried with one.
func FuzzDecode(f *testing.F) {
	f.Add(header + "record 1 1 5\n")
	f.Add(string(full(9, Shard{1, 2}).Encode()))
	f.Fuzz(func(t *testing.T, text string) {
		for _, data := range [][]byte{[]byte(text), sealed(text)} {
			tally, err := Decode(data)
			if err != nil {
				continue
			}
			again, err := Decode(tally.Encode())
			if err != nil || !bytes.Equal(again.Encode(), tally.Encode()) || len(again.Claims) != len(tally.Claims) {
				t.Fatalf("%q does not survive saving: %v", data, err)
			}
		}
	})
}
