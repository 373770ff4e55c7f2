//go:build parity

package parity_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

func TestFollowingARungGivesItsFigure(t *testing.T) {
	p := linked(t, "json")
	files := []string{p.Indexed, p.Objects}
	var shown struct{ Ladder view.Ladder }
	if err := json.Unmarshal([]byte(ccgview(t, "", append([]string{"summary", "--json"}, files...)...)), &shown); err != nil {
		t.Fatal(err)
	}
	rungs := shown.Ladder.Rungs
	if len(rungs) != 3 {
		t.Fatalf("the ladder is %+v", shown.Ladder)
	}
	p.wantCount(t, rungs[0].Totals)
	for _, rung := range rungs[1:] {
		dir := t.TempDir()
		command := strings.Fields(strings.Replace(rung.Command, "FILE...", strings.Join(files, " "), 1))
		ccgview(t, dir, append(command[1:], "--allocator=count")...)
		compiler := []string{"clang++-22", "--config=" + filepath.Join(dir, "tuned", "clang.cfg"), "-std=c++17", "-o", "app"}
		succeed(t, dir, slices.Concat(compiler, p.Sources)...)
		printed := succeed(t, dir, "./app")
		cold, promised := reallyCold(t, printed), rung.Totals.HintedColdBytes
		t.Logf("%s: %d bytes are promised, and %d get the cold hint", rung.Name, promised, cold)
		if math.Abs(float64(cold)-float64(promised)) > 0.01*float64(promised) || !strings.Contains(printed, p.Output) {
			t.Errorf("%s promises %d bytes, and the program prints %q", rung.Name, promised, printed)
		}
	}
}
