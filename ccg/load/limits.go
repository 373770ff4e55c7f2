package load

import (
	"fmt"
	"io"

	"ccgview/ccg"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

// limits lie well above real use. docs/inputs.md states them, and tests shrink them.
var limits = struct {
	// size bounds a file, before and after decompression.
	size int64
	// inMemory bounds what has to be held whole: a pipe, or a compressed binary file.
	inMemory int64
	// ratio bounds the expansion of a compressed file that gives more than freeExpansion bytes.
	ratio, freeExpansion int64
	// depth bounds the frames of one context.
	depth int
}{size: 32 << 30, inMemory: 4 << 30, ratio: 1000, freeExpansion: 64 << 20, depth: profile.MaxDepth}

const nextSmaller = "Give a smaller part of the program, or a binary format in place of text."

func tooLarge(what string, limit int64, next string) *fault.Error {
	size := fmt.Sprintf("%d bytes", limit)
	if limit%(1<<30) == 0 {
		size = fmt.Sprintf("%d GiB", limit>>30)
	}
	return &fault.Error{Problem: what + " is larger than the limit of " + size, Next: next}
}

// checkExpansion refuses a file of which so many bytes gave so many decompressed ones.
func checkExpansion(compressed, plain int64) error {
	if plain > limits.size {
		return tooLarge("the decompressed file", limits.size, nextSmaller)
	}
	if plain > limits.freeExpansion && plain/limits.ratio > compressed {
		return &fault.Error{
			Problem: fmt.Sprintf("the file expands more than the limit of %d times", limits.ratio),
			Next:    "If it is real, decompress it and give the plain file.",
		}
	}
	return nil
}

func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limits.inMemory+1))
	if int64(len(data)) > limits.inMemory {
		return nil, tooLarge("the data, which has to be held in memory,", limits.inMemory, "Write it to a plain file and give that.")
	}
	return data, err
}

func checkDepth(p *ccg.Program) error {
	for i := range p.Contexts {
		c := &p.Contexts[i]
		if call := &p.Calls[c.Alloc]; len(call.Stack)+len(c.Callers) > limits.depth {
			return &fault.Error{
				Problem: fmt.Sprintf("a context in %.200q is deeper than the limit of %d frames",
					p.Functions[call.Func].Symbol(), limits.depth),
				Next: "No profiler records such a stack: check how the file was made.",
			}
		}
	}
	return nil
}
