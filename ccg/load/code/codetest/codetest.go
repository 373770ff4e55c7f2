// Package codetest spells programs out, for the tests that compare the readers of code.
package codetest

import (
	"fmt"
	"strings"

	"ccgview/ccg"
)

var flagNames = [...]string{
	"tail", "invoke", "promoted", "foreign", "new", "nobuiltin", "ambiguous", "unoptimized", "unpromotable",
	"shadowed",
}

// Calls has a line for each call, as "caller > callee flags [stack] at places", and one below it for each context.
func Calls(p *ccg.Program) (lines []string) {
	contexts := map[ccg.CallID][]string{}
	for _, c := range p.Contexts {
		contexts[c.Alloc] = append(contexts[c.Alloc], fmt.Sprint("  ", c.Kind, " ", stack(p, c.Callers), " ", c.Sizes))
	}
	for id := range ccg.CallID(len(p.Calls)) {
		lines = append(append(lines, describe(p, &p.Calls[id])), contexts[id]...)
	}
	return lines
}

func describe(p *ccg.Program, call *ccg.Call) string {
	words := []string{p.Functions[call.Func].Symbol(), ">", "*"}
	if call.Callee != ccg.NoFunc {
		words[2] = p.Functions[call.Callee].Symbol()
	}
	if call.Alias > 0 {
		words = append(words, "as", p.Functions[call.Callee].Aliases[call.Alias-1])
	}
	for bit, name := range flagNames {
		if call.Flags&(1<<bit) != 0 {
			words = append(words, name)
		}
	}
	if call.Hint != ccg.None {
		words = append(words, "hint", call.Hint.String())
	}
	if len(call.Stack) > 0 {
		words = append(words, fmt.Sprint(stack(p, call.Stack)))
	}
	for _, at := range call.Source {
		words = append(words, fmt.Sprintf("at %s:%d:%d in %s:%d", at.File, at.Line, at.Column, at.Function, at.FunctionLine))
	}
	return strings.Join(words, " ")
}

// stack has the ids as IR prints them.
func stack(p *ccg.Program, frames []ccg.Frame) (ids []int64) {
	for _, frame := range frames {
		ids = append(ids, int64(p.StackIDs[frame]))
	}
	return ids
}
