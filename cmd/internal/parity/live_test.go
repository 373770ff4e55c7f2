//go:build parity

package parity_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

func TestLiveBytesAreWhatAnAllocatorMeasures(t *testing.T) {
	dir := t.TempDir()
	program := truth.Program{Name: "interleaved", Sources: []string{sharedPath(t, "programs/interleaved/main.cpp")}, Lifetime: 1, Density: 1}
	profiled, err := truth.Profile(dir, program)
	if err != nil {
		t.Fatal(err)
	}
	meter, averages := filepath.Join(dir, "meter.o"), filepath.Join(dir, "averages.txt")
	succeed(t, "", "clang++-22", "-std=c++17", "-O2", "-fno-builtin", "-c", "testdata/meter.cpp", "-o", meter)
	// The meter comes first in the link, and so takes the place of the allocator that only counts.
	built, err := profiled.Build(filepath.Join(dir, "built"), truth.Variant{Link: []string{"-Wl,--allow-multiple-definition", meter}})
	if err != nil {
		t.Fatal(err)
	}
	succeed(t, dir, "env", "METER_FILE="+averages, "HINTS_FILE="+os.DevNull, built.Binary)
	var heap, hinted float64
	if _, err := fmt.Sscan(succeed(t, dir, "cat", averages), &heap, &hinted); err != nil || hinted == 0 {
		t.Fatalf("%v bytes are hinted: %v", hinted, err)
	}

	for _, profile := range []string{profiled.Indexed, profiled.Folder} {
		var summary struct{ Live view.Live }
		args := append([]string{"summary", "--json", profile, built.Objects}, thresholdOptions(program)...)
		if err := json.Unmarshal([]byte(ccgview(t, "", args...)), &summary); err != nil {
			t.Fatal(err)
		}
		live := summary.Live
		t.Logf("%s: %+v; measured %v and %v", filepath.Base(profile), live, heap, hinted)
		if math.Abs(float64(live.HeapBytes)/heap-1) > 0.1 || math.Abs(float64(live.HintedBytes)/hinted-1) > 0.1 {
			t.Errorf("%d of %d live bytes are hinted, and the allocator measures %v of %v", live.HintedBytes, live.HeapBytes, hinted, heap)
		}
	}
}
