//go:build parity

package parity_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

var (
	randomPrograms = flag.Uint64("programs", 8, "the `number` of random C++ programs that are linked and run")
	keptBuilds     = flag.String("keep", "", "build the linked programs in this new `folder`, and leave them there")
)

// linkedProgram is a program that was profiled, built in the ordinary way, and run.
type linkedProgram struct {
	*truth.Profiled
	*truth.Built
	// margin is the share of the cold bytes by which a figure may differ from the count.
	margin float64
}

var (
	// linkedPrograms are built once for all tests.
	linkedPrograms sync.Map
	buildsFolder   string
)

func TestMain(m *testing.M) {
	flag.Parse()
	if buildsFolder = *keptBuilds; buildsFolder == "" {
		var err error
		if buildsFolder, err = os.MkdirTemp("", "linked"); err != nil {
			panic(err)
		}
		defer os.RemoveAll(buildsFolder)
	}
	m.Run()
}

// linked returns one of the small programs, or "random-SEED".
func linked(t *testing.T, name string) linkedProgram {
	t.Helper()
	build, _ := linkedPrograms.LoadOrStore(name, sync.OnceValues(func() (p linkedProgram, err error) {
		dir := filepath.Join(buildsFolder, name)
		program, err := writeSources(filepath.Join(dir, "sources"), name)
		p.margin = 0.01
		if err == nil {
			p.Profiled, err = truth.Profile(dir, program)
		}
		if err == nil {
			p.Built, err = p.Build(dir, truth.Variant{})
		}
		return p, err
	}))
	p, err := build.(func() (linkedProgram, error))()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func writeSources(dir, name string) (truth.Program, error) {
	var seed uint64
	if _, notRandom := fmt.Sscanf(name, "random-%d", &seed); notRandom == nil {
		return truth.Random(dir, seed)
	}
	return truth.Named(dir, name)
}

func randomNames() (names []string) {
	for seed := range *randomPrograms {
		names = append(names, fmt.Sprint("random-", seed))
	}
	return names
}

// eachLinked runs a subtest for every small and every random program.
func eachLinked(t *testing.T, test func(*testing.T, linkedProgram)) {
	for _, name := range append(truth.Names(), randomNames()...) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, linked(t, name))
		})
	}
}

// rebuilt builds the program in another way.
func (p linkedProgram) rebuilt(t *testing.T, v truth.Variant) linkedProgram {
	t.Helper()
	var err error
	if p.Built, err = p.Build(t.TempDir(), v); err != nil {
		t.Fatal(err)
	}
	return p
}

// wantCount checks totals against the bytes that the program really passed the cold hint.
func (p linkedProgram) wantCount(t *testing.T, totals view.Totals) {
	t.Helper()
	ours := totals.HintedColdBytes + totals.WronglyHintedBytes
	t.Logf("%d bytes get the cold hint, and we say %d, of %d cold", p.Cold, ours, totals.ColdBytes)
	if math.Abs(float64(ours)-float64(p.Cold)) > p.margin*float64(totals.ColdBytes) {
		t.Errorf("that is off by more than %v%% of the cold bytes", 100*p.margin)
	}
}

// thresholdOptions are a program's thresholds as options of the command.
func thresholdOptions(p truth.Program) []string {
	return []string{
		fmt.Sprint("--ave-lifetime-cold-threshold=", p.Lifetime),
		fmt.Sprint("--lifetime-access-density-cold-threshold=", p.Density),
	}
}
