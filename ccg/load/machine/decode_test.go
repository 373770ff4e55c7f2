package machine

import (
	"encoding/hex"
	"slices"
	"testing"

	"golang.org/x/arch/x86/x86asm"
)

// The encodings are from llvm-mc.
func TestRegistersOfAPX(t *testing.T) {
	const r17, r18, r22, r25, r30 = r16 + 1, r16 + 2, r16 + 6, r16 + 9, r16 + 14
	type registers = []x86asm.Reg
	for text, c := range map[string]struct {
		digits string
		op     x86asm.Op
		want   registers
	}{
		"movl $1, %r16d":           {"d510b801000000", x86asm.MOV, registers{r16}},
		"movl %r16d, %esi":         {"d54089c6", x86asm.MOV, registers{x86asm.RSI, r16}},
		"movl %eax, %r22d":         {"d51089c6", x86asm.MOV, registers{r22, x86asm.RAX}},
		"xorl %r17d, %r17d":        {"d55031c9", x86asm.XOR, registers{r17, r17}},
		"movzbl %r25b, %esi":       {"d591b6f1", x86asm.MOVZX, registers{x86asm.RSI, r25}},
		"cmovel %eax, %r18d, %esi": {"62e44c1844d0", x86asm.CMOVE, registers{x86asm.RSI, x86asm.RAX, r18}},
		"cmovel %r9d, %ecx, %r30d": {"62d40c1044c9", x86asm.CMOVE, registers{r30, x86asm.R9, x86asm.RCX}},
		"addl $1000, %eax, %esi":   {"62f44c1881c0e8030000", x86asm.ADD, registers{x86asm.RSI}},
		"setzue %sil":              {"62f47f1844c6", x86asm.XCHG, registers{x86asm.RAX, x86asm.RSI}},
	} {
		code, _ := hex.DecodeString(c.digits)
		inst := decode(code)
		var got registers
		for _, operand := range inst.Args {
			if register := whole(operand); register != 0 {
				got = append(got, register)
			}
		}
		if inst.Op != c.op || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v of %v", text, inst.Op, got)
		}
	}
}
