package callgraph

import (
	"regexp"
	"strconv"
	"strings"
)

const symbol = `@(?:"([^"]*)"|([-\w.$]+))`

var (
	aliasLine      = regexp.MustCompile(`^` + symbol + ` = alias .* ` + symbol + `$`)
	definitionLine = regexp.MustCompile(`^define ptr ` + symbol)
	callLine       = regexp.MustCompile(`^  %c\d+ = (tail )?call ptr (?:` + symbol + `|%p)\(ptr %p\), !dbg !\d+` +
		`(?:, !memprof (!\d+))?(?:, !callsite (!\d+))?$`)
)

// Read is the reverse of [Module.Write]. It reports false for any other IR.
func Read(text string) (*Module, bool) {
	if !strings.Contains(text, fileNode) {
		return nil, false
	}
	lines, nodes := strings.Split(text, "\n"), lists{}
	for _, line := range lines {
		if reference, operands, isList := strings.Cut(line, " = !{"); isList {
			nodes[reference] = strings.Split(strings.TrimSuffix(operands, "}"), ", ")
		}
	}
	m := &Module{Aliases: map[string]string{}}
	var f *Function
	for _, line := range lines {
		if match := callLine.FindStringSubmatch(line); match != nil {
			call := f.add(&Call{Tail: match[1] != "", Callee: match[2] + match[3], Stack: nodes.numbers(match[5])})
			for _, reference := range nodes[match[4]] {
				call.Contexts = append(call.Contexts, nodes.context(reference))
			}
		} else if match := definitionLine.FindStringSubmatch(line); match != nil {
			f = m.define(match[1] + match[2])
		} else if match := aliasLine.FindStringSubmatch(line); match != nil {
			m.Aliases[match[1]+match[2]] = match[3] + match[4]
		}
	}
	return m, true
}

// lists has the operands of each metadata node, by reference.
type lists map[string][]string

func (l lists) numbers(reference string) (values []uint64) {
	for _, operand := range l[reference] {
		value, _ := strconv.ParseInt(strings.TrimPrefix(operand, "i64 "), 10, 64)
		values = append(values, uint64(value))
	}
	return values
}

func (l lists) context(reference string) Context {
	operands := l[reference]
	c := Context{Cold: operands[1] == `!"cold"`, Stack: l.numbers(operands[0])}
	for _, size := range operands[2:] {
		pair := l.numbers(size)
		c.Sizes = append(c.Sizes, Size{pair[0], pair[1]})
	}
	return c
}
