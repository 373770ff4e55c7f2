package code

import (
	"testing"

	"ccgview/ccg"
)

// The texts are as IR has them, where %= has become ${:uid}.
func TestAssemblyThatCannotStandTwice(t *testing.T) {
	for want, texts := range map[ccg.Copying][]string{
		ccg.DefinesSymbol: {
			"probe: nop", "nop; .Lprobe : nop", "1: probe: nop", "nop # comment\n\tprobe:", `"odd name": nop`, "at${0:c}: nop",
			".pushsection .data\n.globl counter\ncounter: .quad 0\n.popsection", ".macro pad\nnop\n.endm\npad",
			".equiv answer, 42", ".lcomm scratch, 8", ".ifndef base\n.if 1\n.endif\n.endif\nprobe:", "mov x0, #1; probe: nop",
			"$(probe: nop$|nop$)", "${:private}probe: nop",
		},
		ccg.Copyable: {
			"", "pause", "1: nop; jmp 2f; 2:", "movq %fs:0, $0 # note: a comment", "mov rax, fs:[0]", "probe${:uid}: nop",
			"/* note:\nmore: */ nop // end: here", `.asciz "a; b: c"`, "jz ${1:l}", ".macro pad\nnop\n.endm\npad\n.purgem pad",
			"990: nop\n.ifndef _.stapsdt.base\n.if 1\n.endif\n_.stapsdt.base: .space 1\n.endif",
			".set answer, 42\nother = 1\n.comm shared, 8", ".lcomm scratch${:uid}, 8",
		},
	} {
		for _, text := range texts {
			if got := CopyingOfAssembly(text); got != want {
				t.Errorf("%q gives %d, not %d", text, got, want)
			}
		}
	}
}
