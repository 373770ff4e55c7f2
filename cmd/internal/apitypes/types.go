package main

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"go/ast"
	"go/doc"
	"go/token"
	"go/types"
	"reflect"
	"strconv"
	"strings"
)

// renamed are the types whose Go name would hide one of JavaScript's own.
var renamed = map[string]string{"Error": "Fault"}

// generator declares each named type when it is first used.
type generator struct {
	source
	modules map[string]*module
	// declared has the Go type behind each TypeScript name.
	declared map[string]*doc.Type
	err      error
}

func newGenerator(root string) *generator {
	return &generator{
		source:  source{root, token.NewFileSet(), map[string]*doc.Package{}},
		modules: map[string]*module{}, declared: map[string]*doc.Type{},
	}
}

func (g *generator) module(name string) *module {
	if g.modules[name] == nil {
		g.modules[name] = &module{name: name, imports: map[string][]string{}}
	}
	return g.modules[name]
}

func (g *generator) fail(err error) string {
	g.err = errors.Join(g.err, err)
	return "never"
}

func isNumber(t reflect.Type) bool {
	return t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64 && !t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

// typeOf is a type's JSON, as a module refers to it.
func (g *generator) typeOf(t reflect.Type, in *module) string {
	if t.PkgPath() != "" && !isNumber(t) {
		return g.named(t, in)
	}
	return g.shape(t, in)
}

func (g *generator) shape(t reflect.Type, in *module) string {
	switch kind := t.Kind(); {
	case isNumber(t):
		return "number"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.String:
		return "string"
	case kind == reflect.Interface: // Only the values of options are of no one type.
		return "number | boolean | string"
	case kind == reflect.Pointer:
		return g.typeOf(t.Elem(), in)
	case t == reflect.TypeFor[[]byte]():
		return "string" // in base64
	case kind == reflect.Slice:
		return g.typeOf(t.Elem(), in) + "[]"
	case kind == reflect.Array:
		return "[" + strings.TrimSuffix(strings.Repeat(g.typeOf(t.Elem(), in)+", ", t.Len()), ", ") + "]"
	case kind == reflect.Map:
		return "Record<string, " + g.typeOf(t.Elem(), in) + ">"
	case t == reflect.TypeFor[struct{}]():
		return "null"
	}
	return g.fail(fmt.Errorf("%v has no TypeScript type; give it a name", t))
}

func (g *generator) named(t reflect.Type, in *module) string {
	d, err := g.declarationOf(t)
	if err != nil {
		return g.fail(err)
	}
	name, home := cmp.Or(renamed[d.Name], d.Name), g.module(moduleFor(d.file))
	if other := g.declared[name]; other == nil {
		g.declared[name] = d.Type
		text := g.declare(name, t, d, home) // This adds the types that it uses to the body.
		home.body += "\n" + comment("", d.Doc) + text
	} else if other != d.Type {
		return g.fail(fmt.Errorf("two types are called %s; rename %v", name, t))
	}
	if home != in {
		in.imports[home.name] = append(in.imports[home.name], name)
	}
	if list, generic := typeArgument(t); generic {
		name += "<" + g.typeOf(list.Elem(), in) + ">"
	}
	return name
}

// typeArgument finds the field that lists a generic type's one argument, as a page does its rows.
func typeArgument(t reflect.Type) (list reflect.Type, found bool) {
	if _, argument, generic := strings.Cut(t.Name(), "["); generic {
		for field := range t.Fields() {
			if f := field.Type; f.Kind() == reflect.Slice && f.Elem().PkgPath()+"."+f.Elem().Name()+"]" == argument {
				return f, true
			}
		}
	}
	return nil, false
}

func (g *generator) declare(name string, t reflect.Type, d declaration, in *module) string {
	if t.Kind() != reflect.Struct {
		definition := strings.Join(g.enumValues(t, d.constants()), " | ")
		if definition == "" {
			definition = g.shape(t, in)
		}
		return fmt.Sprintf("export type %s = %s;\n", name, definition)
	}
	list, generic := typeArgument(t)
	if generic {
		name += "<Item>"
	}
	var bases []string
	var fields strings.Builder
	for field := range t.Fields() {
		key, flags, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || key == "-" {
			continue
		}
		if field.Anonymous && key == "" {
			bases = append(bases, g.typeOf(field.Type, in))
			continue
		}
		key, value := cmp.Or(key, field.Name), "Item[]"
		if field.Type != list {
			value = g.typeOf(field.Type, in)
		}
		if strings.Contains(flags, "omit") {
			key += "?"
		} else if field.Type.Kind() == reflect.Pointer {
			value += " | null"
		}
		fmt.Fprintf(&fields, "%s  %s: %s;\n", comment("  ", d.fieldComment(field.Name)), key, value)
	}
	if len(bases) > 0 {
		name += " extends " + strings.Join(bases, ", ")
	}
	return fmt.Sprintf("export interface %s {\n%s}\n", name, &fields)
}

// enumValues are a string type's constants, or the texts of an integer type's, which count from 0.
func (g *generator) enumValues(t reflect.Type, constants []*ast.ValueSpec) (values []string) {
	for i, constant := range constants {
		if t.Kind() == reflect.String {
			values = append(values, types.ExprString(constant.Values[0]))
			continue
		}
		text, err := reflect.ValueOf(i).Convert(t).Interface().(encoding.TextMarshaler).MarshalText()
		g.err = errors.Join(g.err, err)
		values = append(values, strconv.Quote(string(text)))
	}
	return values
}
