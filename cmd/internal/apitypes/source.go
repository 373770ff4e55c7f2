package main

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// source has what reflection lacks: comments, constants and type parameters.
type source struct {
	root     string
	files    *token.FileSet
	packages map[string]*doc.Package
}

// declaration is a named type as it is written.
type declaration struct {
	*doc.Type
	spec *ast.TypeSpec
	file string
}

func (s *source) declarationOf(t reflect.Type) (declaration, error) {
	if s.packages[t.PkgPath()] == nil {
		if err := s.parse(t.PkgPath()); err != nil {
			return declaration{}, err
		}
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	for _, d := range s.packages[t.PkgPath()].Types {
		if d.Name == name {
			return declaration{d, d.Decl.Specs[0].(*ast.TypeSpec), s.files.Position(d.Decl.Pos()).Filename}, nil
		}
	}
	return declaration{}, fmt.Errorf("%v is no exported type of this module", t)
}

func (s *source) parse(importPath string) error {
	paths, err := filepath.Glob(filepath.Join(s.root, strings.TrimPrefix(importPath, "ccgview"), "*.go"))
	if err != nil {
		return err
	}
	files := make([]*ast.File, len(paths))
	for i, path := range paths {
		if files[i], err = parser.ParseFile(s.files, path, nil, parser.ParseComments); err != nil {
			return err
		}
	}
	s.packages[importPath], err = doc.NewFromFiles(s.files, files, importPath)
	return err
}

func (d declaration) fieldComment(name string) string {
	for _, field := range d.spec.Type.(*ast.StructType).Fields.List {
		if slices.ContainsFunc(field.Names, func(id *ast.Ident) bool { return id.Name == name }) {
			return field.Doc.Text()
		}
	}
	return ""
}

func (d declaration) constants() (specs []*ast.ValueSpec) {
	for _, group := range d.Consts {
		for _, spec := range group.Decl.Specs {
			specs = append(specs, spec.(*ast.ValueSpec))
		}
	}
	return specs
}
