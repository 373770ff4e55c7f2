//go:build parity

package parity_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/cmd/internal/truth"
)

// mix is one choice of each of the three kinds of evidence. Any of them may be "none".
type mix struct {
	profile, code, built string
	files                []string
}

func (m mix) String() string { return m.profile + "," + m.code + "," + m.built }

// mixes needs a program that was linked with its temporary files and indexes.
func (p linkedProgram) mixes(t *testing.T) (all []mix) {
	t.Helper()
	objects := filesIn(t, p.Objects, "*.o")
	profiles := map[string][]string{"none": nil, "indexed": {p.Indexed}, "raw": {p.Folder}}
	codes := map[string][]string{"none": nil, "objects": objects, "indexes": slices.Concat(objects, filesIn(t, p.Objects, "*.thinlto.bc"))}
	builds := map[string][]string{"none": nil, "program": {"--built", p.Binary}, "temps": filesIn(t, p.Objects, "*.4.opt.bc")}
	for _, profile := range slices.Sorted(maps.Keys(profiles)) {
		for _, code := range slices.Sorted(maps.Keys(codes)) {
			for _, built := range slices.Sorted(maps.Keys(builds)) {
				all = append(all, mix{profile, code, built, slices.Concat(profiles[profile], codes[code], builds[built])})
			}
		}
	}
	return all
}

func (m mix) hasProfile() bool { return m.profile != "none" }

// isEnough is false for a build without the profile to follow through it.
func (m mix) isEnough() bool { return m.hasProfile() || m.code != "none" && m.built == "none" }

func (m mix) canBePlanned() bool { return m.isEnough() && m.built == "none" }

func (m mix) hasPass() bool { return m.isEnough() && (m.code != "none" || m.built == "none") }

func (m mix) canBeReplanned() bool { return m.hasProfile() && m.code == "indexes" }

// everyCommand has the mixes on which each must succeed. On the others it may refuse. OUT stands for a new path.
var everyCommand = map[string]func(mix) bool{
	"summary --what-if all":            mix.isEnough,
	"summary --json --best-plan":       mix.canBePlanned,
	"explain --alloc part --stacks":    func(m mix) bool { return m.isEnough() && (m.profile == "raw" || m.code != "none") },
	"graph -o OUT.dot":                 mix.isEnough,
	"clone --remarks --dump-ccg":       mix.hasPass,
	"report --top 1 -o OUT.html":       mix.isEnough,
	"page -o OUT.html":                 mix.isEnough,
	"tune -o OUT":                      mix.hasProfile,
	"replan -o OUT":                    mix.canBeReplanned,
	"diff --old PROFILE --new PROFILE": mix.hasProfile,
}

func TestEveryCommandTakesOrRefusesEveryMixOfEvidence(t *testing.T) {
	for _, name := range randomNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := linked(t, name).rebuilt(t, truth.Variant{Link: []string{"-Wl,--save-temps,--thinlto-emit-index-files"}})
			for _, m := range p.mixes(t) {
				for line, mustSucceed := range everyCommand {
					words := strings.Fields(strings.NewReplacer("OUT", filepath.Join(t.TempDir(), "out"), "PROFILE", p.Indexed).Replace(line))
					output, err := attempt(t, "", slices.Concat([]string{ccgviewPath(t)}, words, m.files, thresholdOptions(p.Program))...)
					isRefusal := strings.HasPrefix(output, "ccgview") && !strings.Contains(output, "goroutine ")
					if err != nil && (mustSucceed(m) || !isRefusal) {
						t.Errorf("%s on %v: %v\n%.1000s", line, m, err, output)
					}
				}
			}
		})
	}
}

// The real profiles have stacks that the profiler cut, which no random program has.
func TestEveryCommandTakesARealProfileWithItsCode(t *testing.T) {
	t.Parallel()
	profile := sharedPath(t, "real/cppcheck.memprofdata.zst")
	files := []string{profile, sharedPath(t, "real/cppcheck.calls.ll.zst")}
	for _, line := range []string{"summary --best-plan", "tune -o OUT", "report --top 1 -o OUT.html", "explain --alloc Token --stacks"} {
		words := strings.Fields(strings.ReplaceAll(line, "OUT", filepath.Join(t.TempDir(), "out")))
		ccgview(t, "", append(words, files...)...)
	}
}
