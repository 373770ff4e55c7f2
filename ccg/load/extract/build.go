package extract

import (
	"ccgview/ccg"
	"ccgview/ccg/built"
)

func (c *coder) build(b *built.Program) {
	c.flag(&b.HasHints)
	if c.version >= 3 {
		number(c, &b.ColdValue)
		c.flag(&b.HasTCMalloc)
	}
	name := func(n *built.Name) {
		c.hash(&n.Function)
		relative(c, &n.Copy, 0)
	}
	list(c, &b.Clones, name)
	list(c, &b.Functions, func(f *built.Function) {
		list(c, &f.Names, name)
		list(c, &f.Calls, func(call *built.Call) {
			relative(c, &call.Callee, 0)
			number(c, &call.Flags)
			number(c, &call.Hint)
			list(c, &call.Frames, func(frame *built.Frame) {
				name(&frame.Name)
				number(c, &frame.Line)
				number(c, &frame.Column)
				number(c, &frame.FunctionLine)
			})
		})
	})
}

func (c *coder) plan(p *built.Listed) {
	list(c, &p.Copies, func(clone *ccg.FunctionCopy) {
		relative(c, &clone.Func, 0)
		relative(c, &clone.Copy, 0)
	})
	list(c, &p.Bodies, func(body *int32) { relative(c, body, 0) })
	var last ccg.CallID
	list(c, &p.Decisions, func(d *ccg.Decision) {
		relative(c, &d.Call, last)
		last = d.Call
		relative(c, &d.Copy, 0)
		number(c, &d.Hint)
		relative(c, &d.Target, 0)
	})
}
