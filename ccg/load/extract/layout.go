package extract

import (
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/link"
	"ccgview/ccg/profile"
)

// This file is the format. A field stands under the version that brought it, as in "c.version >= 3",
// and migrate.go says what it is in an older file, unless that is zero.

func (c *coder) extract(d *Data) {
	list(c, &d.Files, func(f *File) {
		c.path(&f.Name)
		c.text(&f.Format)
		number(c, &f.Size)
	})
	list(c, &d.Notes, c.text)
	if c.version >= 2 {
		list(c, &d.QuietNotes, c.text)
	}
	optional(c, &d.Program, c.program)
	optional(c, &d.Profile, c.profile)
	c.symbols(&d.Symbols)
	if c.version >= 2 {
		optional(c, &d.Build, c.build)
		optional(c, &d.Plan, c.plan)
		list(c, &d.Flags, c.text)
		optional(c, &d.Outlook, c.outlook)
	}
}

func (c *coder) outlook(o *link.Outlook) {
	c.flag(&o.HasPGO)
	list(c, &o.Functions, func(f *link.Placed) {
		c.hash(&f.GUID)
		number(c, &f.Module)
		number(c, &f.FirstUser)
		number(c, &f.Size)
		c.flag(&f.Shared)
		c.flag(&f.Local)
		c.hash(&f.Target)
		if c.version >= 3 {
			c.hash(&f.AsStatic)
		}
		list(c, &f.KnownIn, func(module *uint32) { number(c, module) })
	})
}

func (c *coder) program(p *ccg.Program) {
	number(c, &p.Origin)
	if c.version >= 3 {
		number(c, &p.LLVM)
		number(c, &p.OldestLLVM)
	}
	list(c, &p.StackIDs, c.hash)
	list(c, &p.Functions, func(f *ccg.Function) {
		c.text(&f.Name)
		c.hash(&f.GUID)
		list(c, &f.Aliases, c.text)
		list(c, &f.AliasGUIDs, c.hash)
		c.path(&f.File)
		number(c, &f.Line)
		c.flag(&f.Dead)
		if c.version >= 2 {
			c.flag(&f.External)
			number(c, &f.BodyLine)
		}
		if c.version >= 3 {
			number(c, &f.Copying)
			c.flag(&f.Shared)
		}
	})
	frame := func(f *ccg.Frame) { number(c, f) }
	var lastFunc ccg.FuncID
	list(c, &p.Calls, func(call *ccg.Call) {
		relative(c, &call.Func, lastFunc)
		lastFunc = call.Func
		relative(c, &call.Callee, 0)
		number(c, &call.Alias)
		number(c, &call.Flags)
		number(c, &call.Hint)
		list(c, &call.Stack, frame)
		list(c, &call.Source, c.location)
	})
	var lastAlloc ccg.CallID
	list(c, &p.Contexts, func(context *ccg.Context) {
		relative(c, &context.Alloc, lastAlloc)
		lastAlloc = context.Alloc
		number(c, &context.Kind)
		list(c, &context.Callers, frame)
		list(c, &context.Sizes, func(size *ccg.Size) {
			c.hash(&size.Hash)
			number(c, &size.Bytes)
		})
	})
}

func (c *coder) location(at *ccg.Location) {
	c.text(&at.Function)
	c.path(&at.File)
	number(c, &at.Line)
	number(c, &at.Column)
	c.flag(&at.Relative)
	if c.version >= 2 {
		number(c, &at.FunctionLine)
	}
}

func (c *coder) profile(p *profile.Profile) {
	list(c, &p.Frames, func(f *profile.Frame) {
		c.hash(&f.Function)
		number(c, &f.LineOffset)
		number(c, &f.Column)
		c.flag(&f.Inline)
	})
	previous := profile.NoNode
	list(c, &p.Nodes, func(n *profile.Node) {
		number(c, &n.Frame)
		relative(c, &n.Caller, previous)
		previous++
	})
	var lastStack int32
	list(c, &p.Contexts, func(context *profile.Context) {
		relative(c, &context.Stack, lastStack)
		lastStack = context.Stack
		number(c, &context.Count)
		number(c, &context.Bytes)
		number(c, &context.Lifetime)
		number(c, &context.Density)
		if c.version >= 3 {
			relative(c, &context.Run, 0)
			number(c, &context.Accesses)
		}
	})
	if c.version >= 2 {
		list(c, (*[]profile.Instruction)(&p.Instructions), c.instruction)
	}
}

func (c *coder) instruction(i *profile.Instruction) {
	c.hash((*uint64)(&i.Place))
	c.hash(&i.Callee)
	c.text(&i.Name)
	number(c, &i.Flags)
}

func (c *coder) symbols(symbols *profile.Symbols) {
	if c.reading {
		*symbols = profile.Symbols{}
	}
	guids := slices.Sorted(maps.Keys(*symbols))
	list(c, &guids, func(guid *uint64) {
		c.hash(guid)
		symbol := (*symbols)[*guid]
		c.text(&symbol.Name)
		c.path(&symbol.File)
		number(c, &symbol.Line)
		if c.version >= 3 {
			number(c, &symbol.Copying)
		}
		if c.reading {
			(*symbols)[*guid] = symbol
		}
	})
}
