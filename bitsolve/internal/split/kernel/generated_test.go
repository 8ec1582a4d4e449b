package kernel

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// When the generator runs out of registers it takes those of AVX-512, and a test on
// a CPU that has them would pass.
func TestAVX2NamesNoOtherRegisters(t *testing.T) {
	text, err := os.ReadFile("avx2_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`\b([XY](1[6-9]|[23][0-9])|[ZK][0-9]+|AVX512\w*)\b`).Find(text); found != nil {
		t.Errorf("the assembly names %s", found)
	}
}

// avo lists the extensions that each function needs.
func TestAssemblyNeedsOnlyTheExtensionsThatAreChecked(t *testing.T) {
	const avx2 = "MMX+ CMOV AVX AVX2 BMI BMI2 POPCNT" // every amd64 CPU has the first two
	for file, checked := range map[string]string{"avx2_amd64.s": avx2, "avx512_amd64.s": avx2 + " AVX512F AVX512BW AVX512DQ"} {
		text, err := os.ReadFile(file)
		lists := regexp.MustCompile(`// Requires: (.*)`).FindAllStringSubmatch(string(text), -1)
		if len(lists) == 0 {
			t.Fatalf("%s lists no extensions: %v", file, err)
		}
		for _, list := range lists {
			for extension := range strings.SplitSeq(list[1], ", ") {
				if !slices.Contains(strings.Fields(checked), extension) {
					t.Errorf("%s needs %s", file, extension)
				}
			}
		}
	}
}
