package elfbin

import (
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"golang.org/x/arch/x86/x86asm"
)

func TestLengthsAreThoseOfTheFullDecoder(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 200_000 {
		var code [longestInstruction]byte
		for at := range code {
			code[at] = byte(random.Uint32())
		}
		copy(code[:], [...]string{"", "\x0f", "\x48", "\x66", "\x66\x0f", "\x66\x0f\x38", "\x66\x0f\x3a", "\xf3\x0f"}[i%8])
		length, opcode := measure(&code)
		inst, err := x86asm.Decode(code[:], 64)
		// No compiler writes a 32-bit absolute address, a short far jump, a move of a control register, or a trap with operands.
		first, second := code[opcode], code[opcode+1]
		odd := first&0xfc == 0xa0 || first&0xfe == 0xe8 || first == 0xc4 || first == 0xc5 || first == 0x62 || first == 0xc7 && second == 0xf8 ||
			first == 0x0f && (second&0xf0 == 0x80 || second&0xf8 == 0x20 || second == 0xb9 || second == 0xff)
		if err != nil || inst.Op == 0 || odd {
			continue
		}
		if compared++; length != inst.Len {
			t.Fatalf("% x is %v, of %d bytes and not %d", code[:16], inst, inst.Len, length)
		}
	}
	if compared < 50_000 {
		t.Errorf("only %d were compared", compared)
	}
}

// The encodings are from llvm-mc.
func TestLengthsOfVectorInstructions(t *testing.T) {
	for text, digits := range map[string]string{
		"vzeroupper":                        "c5f877",
		"vmovups 16(%rsp), %ymm0":           "c5fc10442410",
		"vpshufd $1, %xmm1, %xmm2":          "c5f970d101",
		"vpbroadcastq 256(%rip), %ymm0":     "c4e27d590500010000",
		"vinsertf128 $1, %xmm1, %ymm0":      "c4e37d18c101",
		"shlxq %rax, %rbx, %rcx":            "c4e2f9f7cb",
		"vmovdqu64 64(%rdi), %zmm0":         "62f1fe486f4701",
		"vpternlogd $255, %zmm0, %zmm0":     "62f37d4825c0ff",
		"endbr64":                           "f30f1efa",
		"movabsq 0x1122334455667788, %rax":  "48a18877665544332211",
		"a call for thread-local variables": "666648e800000000",
	} {
		var code [longestInstruction]byte
		want, _ := hex.Decode(code[:], []byte(digits))
		if got, _ := measure(&code); got != want {
			t.Errorf("%s has %d bytes, not %d", text, want, got)
		}
	}
}
