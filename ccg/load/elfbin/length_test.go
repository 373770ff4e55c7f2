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
		compared++
		if length != inst.Len {
			t.Fatalf("% x is %v, of %d bytes and not %d", code[:16], inst, inst.Len, length)
		}
	}
	if compared < 50_000 {
		t.Errorf("only %d were compared", compared)
	}
}

// The encodings are from llvm-mc.
func TestLengthsOfVectorAndAPXInstructions(t *testing.T) {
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

		"movl $1, %r16d":                     "d510b801000000",
		"movl %r16d, %esi":                   "d54089c6",
		"movl %eax, %r22d":                   "d51089c6",
		"xorl %r17d, %r17d":                  "d55031c9",
		"movzbl %r25b, %esi":                 "d591b6f1",
		"movabsq $1234605616436508552, %r20": "d518bc8877665544332211",
		"movw $300, %r16w":                   "66d510b82c01",
		"leaq 256(%r16,%r17,4), %r18":        "d5788d948800010000",
		"movq 256(%rip), %r19":               "d5488b1d00010000",
		"callq *%r19":                        "d510ffd3",
		"jmpq *8(%r31)":                      "d511ff6708",
		"testl $1000, (%r16)":                "d510f700e8030000",
		"notl (%r16)":                        "d510f710",
		"btl $3, %r16d":                      "d590bae003",
		"cmovel %r17d, %esi":                 "d59044f1",
		"cmovel %eax, %r18d, %esi":           "62e44c1844d0",
		"cmovel %r9d, %ecx, %r30d":           "62d40c1044c9",
		"addl $1000, %eax, %esi":             "62f44c1881c0e8030000",
		"addw $1000, %ax, %si":               "62f44d1881c0e803",
		"addq $1, 8(%r16), %rsi":             "62fccc1883400801",
		"addb $1, %al, %cl":                  "62f4741880c001",
		"shll $3, %eax, %r16d":               "62f47c10c1e003",
		"shldl $3, %eax, %ebx, %ecx":         "62f4741824c303",
		"imulzuw $1000, %ax, %si":            "62f47d1869f0e803",
		"{nf} imull $1000, %eax, %ecx":       "62f47c0c69c8e8030000",
		"{nf} negl %esi":                     "62f47c0cf7de",
		"ctestel {dfv=of} $1000, %eax":       "62f44404f7c0e8030000",
		"ctesteb {dfv=of} $1, %al":           "62f44404f6c001",
		"ccmpel {dfv=of} $1000, %eax":        "62f4440481f8e8030000",
		"setzue %sil":                        "62f47f1844c6",
		"push2 %r15, %r14":                   "62d40c18fff7",
		"pop2 %r14, %rsi":                    "62d44c188fc6",
		"pushp %rbx":                         "d50853",
		"jmpabs $1234605616436508552":        "d500a18877665544332211",
		"rorxl $3, %r16d, %eax":              "62fb7f08f0c003",
		"urdmsr $123, %r16":                  "62ff7f08f8c07b000000",
		"urdmsr $123, %rax":                  "c4e77bf8c07b000000",
	} {
		var code [longestInstruction]byte
		want, _ := hex.Decode(code[:], []byte(digits))
		if got, _ := measure(&code); got != want {
			t.Errorf("%s has %d bytes, not %d", text, want, got)
		}
	}
}
