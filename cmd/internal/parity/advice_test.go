//go:build parity

package parity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/cmd/internal/truth"
)

// followEveryAdvice builds the program as tune says from each kind of evidence, and then with replan too.
// The binary is empty if the ordinary build does not link.
func followEveryAdvice(t *testing.T, p linkedProgram) {
	t.Helper()
	evidence := [][]string{
		{p.Indexed},
		{p.Folder},
		{p.Indexed, p.Objects},
		{p.Folder, p.Objects, "--allow", "new-infallible", "--allow", "wrong-hints"},
	}
	if p.Binary != "" {
		evidence = append(evidence, []string{p.Indexed, "--built", p.Binary}, []string{p.Folder, p.Objects, "--built", p.Binary})
	}
	built := map[string]bool{}
	for _, files := range evidence {
		_, v := tune(t, slices.Concat(files, thresholdOptions(p.Program))...)
		advice := readText(t, v.Profile) + readText(t, strings.TrimPrefix(v.Compile[0], "@")) + readText(t, strings.TrimPrefix(v.Link[0], "@"))
		if built[advice] {
			continue
		}
		built[advice] = true
		rebuilt, err := p.Build(t.TempDir(), v)
		// Only code and binaries show that LLVM breaks the program by itself.
		isBlind := len(files) == 1 && files[0] == p.Indexed && p.Output != p.Printed
		if !isBlind && (err != nil || rebuilt.Output != p.Printed) {
			t.Errorf("tuned from %q, the program prints %q and not %q: %v", files, rebuilt.Output, p.Printed, err)
		}
	}
	p.Built = new(*p.Built)
	p.Output = p.Printed
	p.replanned(t, truth.Variant{}, thresholdOptions(p.Program)...)
}

func TestEveryAdvisedBuildLinksAndPrintsTheSame(t *testing.T) {
	for _, name := range randomNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := linked(t, name)
			followEveryAdvice(t, p)
		})
	}
}

func TestNoAdviceBreaksARandomProgramThatCannotBeCopiedWhole(t *testing.T) {
	for seed := range *randomPrograms {
		t.Run(fmt.Sprint("uncopyable-", seed), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			program, err := truth.RandomUncopyable(dir, seed)
			if err != nil {
				t.Fatal(err)
			}
			p := linkedProgram{margin: 0.01}
			if p.Profiled, err = truth.Profile(dir, program); err != nil {
				t.Fatal(err)
			}
			if p.Built, err = p.Build(dir, truth.Variant{}); err != nil {
				p.Binary = ""
			}
			if err != nil || p.Output != p.Printed {
				wantGate(t, 3, "breaks the program", []string{"--fail-under=0.001", p.Indexed, p.Objects}, thresholdOptions(program))
			}
			followEveryAdvice(t, p)
		})
	}
}
