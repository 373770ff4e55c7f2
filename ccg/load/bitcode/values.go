package bitcode

import (
	"ccgview/ccg"
	"ccgview/ccg/load/code"
)

// Records of the block of types.
const (
	typeCount      = 1
	typeVoid       = 2
	typeStructName = 19
	typeFunction   = 21
)

// valueType is as much of a type as it takes to number the values of a function.
type valueType struct {
	isVoid, isFunction, returnsValue bool
	parameters                       uint64
}

func (c *codeReader) readTypes(b block) {
	const resultField, firstParameter = 1, 2
	c.walk(b, func(r *record) {
		switch {
		case r.code == typeCount, r.code == typeStructName:
		case r.code != typeFunction:
			c.types = append(c.types, valueType{isVoid: r.code == typeVoid})
		case len(r.values) < firstParameter:
			c.corrupt("a function's type has no result")
		default:
			result := r.values[resultField]
			isVoid := result < uint64(len(c.types)) && c.types[result].isVoid
			parameters := uint64(len(r.values) - firstParameter)
			c.types = append(c.types, valueType{isFunction: true, returnsValue: !isVoid, parameters: parameters})
		}
	}, nil)
}

func (c *codeReader) functionType(id uint64) valueType {
	if id >= uint64(len(c.types)) || !c.types[id].isFunction {
		c.corrupt("a function or a call has a type that is no function's")
		return valueType{}
	}
	return c.types[id]
}

// value is a global or a constant, as far as a callee or metadata can be one.
type value struct {
	kind valueKind
	// n is the id of a symbol or of the value that is cast, an integer, or the ccg.Copying of assembly.
	n uint64
}

type valueKind uint8

const (
	otherValue valueKind = iota
	globalValue
	intrinsicValue
	assemblyValue
	integerValue
	castValue
)

func (v value) symbol() code.SymbolID {
	if v.kind == globalValue || v.kind == intrinsicValue {
		return code.SymbolID(v.n)
	}
	return code.NoSymbol
}

// Records of a block of constants.
const (
	constantSetType  = 1
	constantNull     = 2
	constantInteger  = 4
	constantCast     = 11
	constantAssembly = 30
)

func (c *codeReader) readConstants(b block) {
	c.scan(&b, func(kind uint64, a *abbreviation) {
		if kind == constantInteger || kind == constantCast || kind == constantAssembly {
			c.record(kind, a, &c.r)
		} else {
			c.skip(a)
		}
		var v value
		switch kind {
		case constantSetType:
			return
		case constantNull:
			v.kind = integerValue
		case constantInteger:
			v = value{integerValue, signed(c.r.at(0))}
		case constantAssembly:
			v = value{kind: assemblyValue, n: uint64(copyingOfAssembly(&c.r))}
		case constantCast:
			const bitCast, addressSpaceCast = 11, 12
			if opcode := c.r.at(0); opcode == bitCast || opcode == addressSpaceCast {
				v = value{kind: castValue, n: c.r.at(2)}
			}
		}
		c.values = append(c.values, v)
	}, nil)
}

func copyingOfAssembly(r *record) ccg.Copying {
	const lengthField = 2
	characters := r.values[min(lengthField+1, len(r.values)):]
	return code.CopyingOfAssembly(text(characters[:min(r.at(lengthField), uint64(len(characters)))]))
}

// signed decodes a number whose lowest bit is its sign. Minus zero is the least of all.
func signed(n uint64) uint64 {
	switch {
	case n&1 == 0:
		return n >> 1
	case n == 1:
		return 1 << 63
	}
	return -(n >> 1)
}

// uncast looks through pointer casts. The result of an instruction is an otherValue.
func (c *codeReader) uncast(id uint64) value {
	const mostCasts = 100 // this ends a cycle
	for casts := 0; id < uint64(len(c.values)) && casts < mostCasts; casts++ {
		if c.values[id].kind != castValue {
			return c.values[id]
		}
		id = c.values[id].n
	}
	return value{}
}
