package ccg

import "fmt"

// Validate checks that every index in the program is in range, and that the
// contexts of each allocation stand together.
func (p *Program) Validate() error {
	isFunc := func(f FuncID) bool { return f >= 0 && int(f) < len(p.Functions) }
	for i := range p.Calls {
		call := &p.Calls[i]
		switch {
		case !isFunc(call.Func), call.Callee != NoFunc && !isFunc(call.Callee):
			return fmt.Errorf("call %d names a function that the program does not have", i)
		case call.Alias > 0 && (call.Callee == NoFunc || int(call.Alias) > len(p.Functions[call.Callee].Aliases)):
			return fmt.Errorf("call %d names an alias that its callee does not have", i)
		case call.Hint >= Mixed:
			return fmt.Errorf("call %d has a hint that is neither cold nor not cold", i)
		case !p.hasFrames(call.Stack):
			return fmt.Errorf("call %d has a frame without a stack id", i)
		}
	}
	seen := make([]bool, len(p.Calls))
	for i := range p.Contexts {
		context := &p.Contexts[i]
		switch {
		case context.Alloc < 0 || int(context.Alloc) >= len(p.Calls):
			return fmt.Errorf("context %d names a call that the program does not have", i)
		case seen[context.Alloc] && p.Contexts[i-1].Alloc != context.Alloc:
			return fmt.Errorf("context %d stands apart from the others of its allocation", i)
		case context.Kind != Cold && context.Kind != NotCold:
			return fmt.Errorf("context %d is neither cold nor not cold", i)
		case !p.hasFrames(context.Callers):
			return fmt.Errorf("context %d has a frame without a stack id", i)
		}
		seen[context.Alloc] = true
	}
	return nil
}

func (p *Program) hasFrames(stack []Frame) bool {
	for _, frame := range stack {
		if int(frame) >= len(p.StackIDs) {
			return false
		}
	}
	return true
}
