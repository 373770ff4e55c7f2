package bitcode

import (
	"slices"

	"ccgview/ccg/load/code"
)

// The forms in which a group holds a function's attributes.
const (
	formKeyword        = 0
	formNumber         = 1
	formString         = 3
	formStringValue    = 4
	formUntypedKeyword = 5
	formTypedKeyword   = 6
)

// keywords are by the format's numbers.
var keywords = map[uint64]code.Attributes{
	2: code.AlwaysInline, 4: code.InlineHint, 10: code.NoBuiltin, 14: code.NoInline, 35: code.Builtin, 37: code.OptNone,
}

// attributeGroup reads the attributes of one parameter, of the result, or of the function.
func (s *stream) attributeGroup(r *record) (found code.Attributes) {
	const ofFunction = 1<<32 - 1
	if r.at(1) != ofFunction {
		return 0
	}
	for rest := r.values[2:]; len(rest) >= 2; {
		var key, value []byte
		switch form := rest[0]; form {
		case formKeyword, formUntypedKeyword:
			found, rest = found|keywords[rest[1]], rest[2:]
		case formNumber, formTypedKeyword:
			rest = rest[min(3, len(rest)):]
		case formString, formStringValue:
			key, rest = cutString(rest[1:])
			if form == formStringValue {
				value, rest = cutString(rest)
			}
			found |= code.StringAttribute(key, value)
		default:
			s.refuse("a function has an attribute of a form that LLVM 19 to 23 do not write", rebuildAdvice)
			return 0
		}
	}
	return found
}

// cutString takes the characters up to a zero.
func cutString(values []uint64) (characters []byte, rest []uint64) {
	end := slices.Index(values, 0)
	if end < 0 {
		return nil, nil
	}
	return []byte(text(values[:end])), values[end+1:]
}

func (c *codeReader) attributeList(r *record) {
	var all code.Attributes
	for _, group := range r.values {
		all |= c.groups[group]
	}
	c.lists = append(c.lists, all)
}

// attributes finds a list by its number, which counts from 1.
func (c *codeReader) attributes(list uint64) code.Attributes {
	if list > uint64(len(c.lists)) {
		c.corrupt("a function or a call has attributes that the module lacks")
	} else if list > 0 {
		return c.lists[list-1]
	}
	return 0
}
