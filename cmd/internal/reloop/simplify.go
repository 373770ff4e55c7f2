package main

import "slices"

// opposite returns the comparison of integers that is true when op is false, or 0 for another op.
func opposite(op byte) byte {
	// The opcodes run eq, ne, and then lt, gt, le and ge, each signed and unsigned.
	others := [...]byte{1, 0, 8, 9, 6, 7, 4, 5, 2, 3}
	for _, eq := range [...]byte{opI32Eq, opI64Eq} {
		if int(op-eq) < len(others) {
			return eq + others[op-eq]
		}
	}
	return 0
}

// simplify drops conversions and negations that undo each other. Go computes
// everything in 64 bits, and code starts on a compiler that takes it literally.
// This saves about 4% of the time that reading and cloning a large module takes.
func simplify(steps []step) (out []step) {
	endsIn := func(ops ...byte) bool {
		return len(out) >= len(ops) && slices.EqualFunc(out[len(out)-len(ops):], ops, func(s step, op byte) bool { return s.op == op })
	}
	var push func(s step)
	replace := func(count int, by ...step) {
		out = out[:len(out)-count]
		for _, s := range by {
			push(s)
		}
	}
	push = func(s step) {
		out = append(out, s)
		before := out[max(0, len(out)-2)]
		switch {
		case endsIn(opI64ExtendU, opI32Wrap):
			replace(2)
		case endsIn(opI64ExtendU, opI64Eqz):
			replace(2, plain(opI32Eqz))
		case endsIn(opI32Eqz, opI32Eqz, opIf):
			replace(3, s)
		case s.op == opI32Eqz && opposite(before.op) != 0:
			replace(2, plain(opposite(before.op)))
		case endsIn(opI64Const, opI32Wrap) && len(before.code) <= 5: // 28 bits read the same in both types
			replace(2, narrowed(before))
		case endsIn(opI64ExtendU, opI64Const, opI64Add, opI32Wrap) && len(out[len(out)-3].code) <= 5:
			replace(4, narrowed(out[len(out)-3]), plain(opI32Add))
		}
	}
	for _, s := range steps {
		push(s)
	}
	return out
}

func narrowed(constant step) step {
	constant.op, constant.code = opI32Const, append([]byte{opI32Const}, constant.code[1:]...)
	return constant
}
