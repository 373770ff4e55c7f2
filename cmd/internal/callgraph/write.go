package callgraph

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// fileNode marks the text of a module whose debug lines are the positions of its calls.
const fileNode = `!DIFile(filename: "calls", directory: "")`

// Write prints the module as IR text.
func (m *Module) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "target datalayout = \"e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128\"\n")
	fmt.Fprint(out, "target triple = \"x86_64-unknown-linux-gnu\"\n")
	for _, alias := range slices.Sorted(maps.Keys(m.Aliases)) {
		fmt.Fprintf(out, "%s = alias ptr (ptr), ptr %s\n", global(alias), global(m.Aliases[alias]))
	}
	for _, name := range m.declarations() {
		fmt.Fprintf(out, "declare ptr %s(ptr)\n", global(name))
	}
	var nodes metadata
	nodes.add("distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)")
	nodes.add(fileNode)
	nodes.add(`!{i32 2, !"Debug Info Version", i32 3}`)
	nodes.add("!DISubroutineType(types: !{})")
	for _, f := range m.Functions {
		scope := nodes.add("distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)")
		fmt.Fprintf(out, "define ptr %s(ptr %%p) !dbg %s {\n", global(f.Name), scope)
		for i, call := range f.Calls {
			fmt.Fprintf(out, "  %%c%d = %s\n", i+1, nodes.instruction(call, i+1, scope))
		}
		fmt.Fprint(out, "  ret ptr null\n}\n")
	}
	fmt.Fprint(out, "!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!2}\n")
	fmt.Fprintf(out, "%s", nodes.text.Bytes())
	return out.Flush()
}

var plainName = regexp.MustCompile(`^[-\w.]+$`)

func global(name string) string {
	if plainName.MatchString(name) {
		return "@" + name
	}
	return `@"` + name + `"`
}

func (m *Module) declarations() []string {
	declared := map[string]bool{}
	for _, f := range m.Functions {
		for _, call := range f.Calls {
			if call.Callee != "" && m.byName[call.Callee] == nil && m.Aliases[call.Callee] == "" {
				declared[call.Callee] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(declared))
}

// metadata numbers nodes. Its methods return a reference to the one that they add.
type metadata struct {
	text  bytes.Buffer
	count int
}

func (m *metadata) add(node string) string {
	reference := "!" + strconv.Itoa(m.count)
	m.count++
	m.text.WriteString(reference + " = " + node + "\n")
	return reference
}

func (m *metadata) list(operands []string) string {
	return m.add("!{" + strings.Join(operands, ", ") + "}")
}

func (m *metadata) numbers(values ...uint64) string {
	operands := make([]string, len(values))
	for i, value := range values {
		operands[i] = "i64 " + strconv.FormatInt(int64(value), 10)
	}
	return m.list(operands)
}

func (m *metadata) context(c Context) string {
	operands := []string{m.numbers(c.Stack...), `!"notcold"`}
	if c.Cold {
		operands[1] = `!"cold"`
	}
	for _, size := range c.Sizes {
		operands = append(operands, m.numbers(size.Hash, size.Bytes))
	}
	return m.list(operands)
}

func (m *metadata) instruction(call *Call, line int, scope string) string {
	opcode, callee := "call", "%p"
	if call.Tail {
		opcode = "tail call"
	}
	if call.Callee != "" {
		callee = global(call.Callee)
	}
	location := m.add(fmt.Sprintf("!DILocation(line: %d, column: 1, scope: %s)", line, scope))
	text := fmt.Sprintf("%s ptr %s(ptr %%p), !dbg %s", opcode, callee, location)
	if len(call.Contexts) > 0 {
		contexts := make([]string, len(call.Contexts))
		for i, c := range call.Contexts {
			contexts[i] = m.context(c)
		}
		text += ", !memprof " + m.list(contexts)
	}
	if len(call.Stack) > 0 {
		text += ", !callsite " + m.numbers(call.Stack...)
	}
	return text
}
