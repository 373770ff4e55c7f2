package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	magic         = "\x00asm\x01\x00\x00\x00"
	importSection = 2
	codeSection   = 10
)

// rewriteModule rewrites the code, and copies the other sections.
func rewriteModule(module []byte) ([]byte, error) {
	rest, found := bytes.CutPrefix(module, []byte(magic))
	if !found {
		return nil, errors.New("not a WebAssembly module")
	}
	in, out := &reader{data: rest}, []byte(magic)
	imports := 0
	for in.more() {
		id, content := in.byte(), in.sized()
		switch id {
		case importSection: // Go imports only functions
			imports = (&reader{data: content}).number()
		case codeSection:
			var err error
			if content, err = rewriteCode(content, imports); err != nil {
				return nil, err
			}
		}
		out = appendSized(append(out, id), content)
	}
	return out, in.err
}

func rewriteCode(section []byte, imports int) ([]byte, error) {
	in := &reader{data: section}
	out := binary.AppendUvarint(nil, uint64(in.number()))
	var bodies [][]byte
	var functions []*function
	noReturn, parsed := make(map[int]bool), 0
	for index := imports; in.more(); index++ {
		body := in.sized()
		f, err := parseFunction(body)
		if err != nil {
			return nil, fmt.Errorf("function %d: %w", index, err)
		}
		bodies, functions = append(bodies, body), append(functions, f)
		if f != nil {
			noReturn[index] = !f.returns()
			parsed++
		}
	}
	// Only a few functions, which are written in assembly, have no switch.
	if parsed < len(functions)/2 {
		return nil, fmt.Errorf("only %d of %d functions have Go's switch. If Go now emits real branches, remove this step",
			parsed, len(functions))
	}

	for i, f := range functions {
		if f != nil {
			f.shareFailures(func(callee int) bool { return !noReturn[callee] })
			f.markResumable()
			for s := range f.segments {
				f.segments[s].steps = simplify(f.segments[s].steps)
			}
			bodies[i] = emitFunction(f)
		}
		out = appendSized(out, bodies[i])
	}
	return out, in.err
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}
