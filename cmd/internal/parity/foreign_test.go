//go:build parity

package parity_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// Several of these have a main and a make, and nothing else of their own.
func TestAnotherProgramsBinaryIsRefusedBesideFilesThatFit(t *testing.T) {
	names := []string{"opposite", "unrolled", "guarded-new", "alias", "random-0", "random-1"}
	for _, name := range names {
		p := linked(t, name)
		own := filepath.Join(p.Folder, "app")
		for _, fitting := range [][]string{{p.Indexed, p.Objects}, {p.Indexed, own}, {p.Folder}} {
			ccgview(t, "", append([]string{"summary", own}, fitting...)...)
			for _, other := range names {
				if other != name {
					foreign := filepath.Join(linked(t, other).Folder, "app")
					wantRefusal(t, "", foreign+": this and", append([]string{foreign}, fitting...)...)
				}
			}
		}
	}
}

func TestAnotherProgramsNamesAreRefusedBesideFilesThatFit(t *testing.T) {
	p, other, dir := linked(t, "opposite"), linked(t, "random-0"), t.TempDir()
	for list, binary := range map[string]string{
		"own": filepath.Join(p.Folder, "app"), "own-optimized": p.Binary, "other": filepath.Join(other.Folder, "app"), "other-optimized": other.Binary,
	} {
		writeText(t, filepath.Join(dir, list), succeed(t, dir, "llvm-nm-22", binary))
		if strings.HasPrefix(list, "own") {
			ccgview(t, dir, "summary", p.Indexed, p.Objects, list)
		} else {
			wantRefusal(t, dir, list+": this and", p.Indexed, p.Objects, list)
		}
	}
}

func TestARepeatIsPartOfWhatIsNotCold(t *testing.T) {
	p := linked(t, "unrolled")
	text := ccgview(t, "", append([]string{"summary", p.Folder}, thresholdOptions(p.Program)...)...)
	// The loop's 20 busy bytes repeat the stack of its cold ones, and 3,000 others are busy.
	if !strings.Contains(
		strings.Join(strings.Fields(text), " "),
		"not cold 3.0 kB 2 wrongly hinted 0 B 0 0% maybe wrongly hinted 20 B 1 <1%",
	) {
		t.Errorf("the repeat is not part of what is not cold:\n%s", text)
	}
}
