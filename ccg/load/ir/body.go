package ir

import (
	"bytes"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
)

// body reads the instructions of a function, through its closing brace, and counts them.
//
// LLVM prints an instruction to a line, so a line that starts with anything but
// a call is skipped whole. Lines on which people put more, such as the one with
// the opening brace, a label or a return, are read token by token.
func (p *parser) body() {
	crowded := p.line
	for p.skipSpace(); !p.accept('}'); p.skipSpace() {
		if p.atEnd() {
			p.fail(cutOff)
			return
		}
		start := p.pos
		hasResult := false
		if p.peek() == '%' {
			p.name()
			p.skipBlanks()
			hasResult = p.accept('=')
			p.skipSpace()
		}
		word := p.word()
		if (hasResult || needsNoResult(word)) && p.peek() != ':' {
			p.function().Instructions++
			switch string(word) {
			case "indirectbr":
				p.noteCopying(ccg.ComputedGoto)
			case "br", "switch", "invoke":
				p.function().Branches++
			}
		}
		switch {
		case p.accept(':'), string(word) == "ret", string(word) == "unreachable":
			crowded = p.line
		case startsCall(word):
			crowded = p.call(start, word)
		case p.line != crowded && p.skipInstruction():
		default:
			crowded = p.line
			if p.pos == start {
				p.skipOperand()
			}
		}
	}
}

// function is the one that is being read.
func (p *parser) function() *parsedGlobal { return &p.globals[len(p.globals)-1] }

func (p *parser) noteCopying(found ccg.Copying) {
	p.function().Copying = max(p.function().Copying, found)
}

// assembly reads the flags and the text that follow the keyword asm.
func (p *parser) assembly() {
	p.skipWords()
	p.noteCopying(code.CopyingOfAssembly(string(Unescape(p.quoted()))))
}

// needsNoResult tells such an instruction from the later lines of one, and from a debug record.
func needsNoResult(word []byte) bool {
	switch string(word) {
	case "store", "br", "ret", "switch", "unreachable", "resume", "fence", "indirectbr", "catchret", "cleanupret":
		return true
	}
	return startsCall(word)
}

func startsCall(word []byte) bool {
	switch string(word) {
	case "call", "tail", "musttail", "notail", "invoke", "callbr":
		return true
	}
	return false
}

// skipInstruction skips the rest of the line, unless its end shows that there
// may be more to it: a brace, the metadata of a call, or a comment that hides those.
// It takes a tenth off a summary of clang's IR.
func (p *parser) skipInstruction() bool {
	if c := p.peek(); c > '~' || c < ' ' && !spaceBytes[c] {
		return false
	}
	end := p.lineEnd()
	rest := bytes.TrimSpace(p.text[p.pos:end])
	for len(rest) > 0 && isDigit(rest[len(rest)-1]) {
		rest = rest[:len(rest)-1]
	}
	switch {
	case endsIn(rest, "!dbg !"):
	case endsIn(rest, "}"), endsIn(rest, "!callsite !"), endsIn(rest, "!memprof !"), bytes.IndexByte(rest, ';') >= 0:
		return false
	}
	p.pos = end
	return true
}

func endsIn(text []byte, suffix string) bool { return bytes.HasSuffix(text, []byte(suffix)) }

// skipOperand steps over one token of an instruction that is no call.
func (p *parser) skipOperand() {
	switch {
	case p.peek() == '@':
		p.name()
	case p.accept(']'), p.accept(')'): // of a list that was opened on a line that was skipped
	case !p.accept('!'):
		p.skipToken()
	case isDigit(p.peek()):
		p.reference()
	default:
		if word := p.word(); string(word) == "callsite" || string(word) == "memprof" {
			p.fail("!" + string(word) + " is attached to an instruction that is not a call")
		}
	}
}

// call reads the call at start, whose first keyword has been read, and returns
// the line on which it ends.
func (p *parser) call(start int, keyword []byte) (lastLine int) {
	c := parsedCall{Call: code.Call{Caller: code.SymbolID(len(p.globals) - 1), At: p.line}}
	switch string(keyword) {
	case "tail", "musttail":
		c.Flags = ccg.Tail
	case "invoke":
		c.Flags = ccg.Invoke
	}
	var isAssembly bool
	c.callee, isAssembly = p.callee()
	c.attachments.Start = p.beginAttachments()
	p.encodeAttributes(passedHint(c.callee, p.text[start:p.pos]))
	end, lastLine, marked := p.callSuffix()

	isReal := !isAssembly && !bytes.HasPrefix(c.callee, []byte("llvm."))
	if !marked && (!isReal || c.Flags != ccg.Tail && len(p.encoded) == int(c.attachments.Start)+1) {
		p.encoded = p.encoded[:c.attachments.Start]
		return lastLine
	}
	if p.keepText {
		p.encoded.Text(meta.TextField, p.text[start:end])
	}
	c.attachments.End = uint32(len(p.encoded))
	p.calls = append(p.calls, c)
	return lastLine
}

// callee reads through a call's arguments, and returns the global that it
// calls, if there is one. The callee is the last thing before them; what comes
// earlier are attributes and types, which may have parentheses and names too.
func (p *parser) callee() (name []byte, isAssembly bool) {
	for p.skipSpace(); !p.atEnd(); p.skipSpace() {
		switch p.peek() {
		case '@':
			name = p.name()
		case '%':
			p.name()
			p.skipBlanks()
			if p.peek() != '(' {
				continue
			}
			p.skipGroup()
			if p.calleeFollows() {
				continue // that was a function type which returns a named struct
			}
			return nil, false
		default:
			word := p.word()
			switch {
			case len(word) == 0:
				p.skipToken()
				continue
			case isExpression(word):
				name = p.expression(word)
			case isOpaqueCallee(word):
				if isAssembly = string(word) == "asm"; isAssembly {
					p.assembly()
				}
				for p.skipSpace(); p.peek() != '(' && !p.atEnd(); p.skipSpace() {
					p.skipToken()
				}
			default:
				continue
			}
		}
		p.arguments()
		return name, isAssembly
	}
	p.fail(cutOff)
	return nil, false
}

func (p *parser) calleeFollows() bool {
	ahead := p.scanner
	ahead.skipBlanks()
	switch ahead.peek() {
	case '@', '*':
		return true
	case '%':
		ahead.name()
		ahead.skipBlanks()
		return ahead.peek() == '('
	}
	word := ahead.word()
	return isExpression(word) || isOpaqueCallee(word)
}

// isOpaqueCallee reports whether word starts a callee in which LLVM sees no function.
func isOpaqueCallee(word []byte) bool {
	switch string(word) {
	case "asm", "null", "undef", "poison", "zeroinitializer", "dso_local_equivalent", "no_cfi":
		return true
	}
	return false
}

func isExpression(word []byte) bool {
	switch string(word) {
	case "bitcast", "addrspacecast", "getelementptr", "inttoptr", "ptrauth", "blockaddress", "extractelement", "select":
		return true
	}
	return false
}

// expression reads a constant expression after its keyword. Like LLVM, it sees
// a global through pointer casts and through nothing else.
func (p *parser) expression(keyword []byte) (name []byte) {
	p.skipWords() // flags such as inbounds
	inside := p.scanner
	p.arguments()
	for inside.pos < p.pos && isCast(keyword) {
		if inside.peek() == '@' {
			return inside.name()
		}
		if word := inside.word(); len(word) == 0 {
			inside.pos++
		} else if isExpression(word) {
			keyword = word
		}
	}
	return nil
}

func isCast(word []byte) bool { return string(word) == "bitcast" || string(word) == "addrspacecast" }

// callSuffix encodes the attributes and attachments after a call's arguments,
// and returns where they end, and whether MemProf metadata is among them.
func (p *parser) callSuffix() (end, lastLine int, marked bool) {
	for {
		end, lastLine = p.pos, p.line
		p.skipSpace()
		sameLine := p.line == lastLine
		switch c := p.peek(); {
		case c == '#' && isDigit(p.peekAt(1)), c == '"':
			p.attribute()
		case c == ',':
			p.pos++
			p.skipSpace()
			if p.peek() != '!' {
				return end, p.line, marked
			}
			f := p.attachment()
			marked = marked || f == meta.CallsiteField || f == meta.MemProfField
		case c == '(' || c == '[':
			p.skipGroup()
		case !p.suffixWord(sameLine):
			return end, lastLine, marked
		}
	}
}

// suffixWord steps over an attribute or a successor, if one comes next.
func (p *parser) suffixWord(sameLine bool) bool {
	start := p.pos
	word := p.word()
	belongs := sameLine && len(word) > 0 && !startsCall(word)
	switch string(word) {
	case "to", "unwind":
		belongs = true
	case "ret", "br", "unreachable":
		belongs = false
	}
	if !belongs || p.peek() == ':' {
		p.pos = start
		return false
	}
	p.encodeAttributes(keywordAttributes[string(word)])
	if string(word) == "label" {
		p.skipSpace()
		if p.peek() == '%' {
			p.name()
		}
	}
	return true
}
