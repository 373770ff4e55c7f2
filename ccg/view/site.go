package view

import (
	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
)

// Site names a place in the program.
type Site struct {
	// Name is short, Function is fully demangled, and Symbol is mangled.
	Name     string `json:"name"`
	Function string `json:"function"`
	Symbol   string `json:"symbol"`
	File     string `json:"file,omitempty"`
	Line     uint32 `json:"line,omitempty"`
	Column   uint32 `json:"column,omitempty"`
	// RelativeLine says that Line counts from the function's first line.
	RelativeLine bool `json:"relativeLine,omitempty"`
}

// Location is the site as the core has it.
func (s *Site) Location() ccg.Location {
	return ccg.Location{Function: s.Symbol, File: s.File, Line: s.Line, Column: s.Column, Relative: s.RelativeLine}
}

// Place is the site's file and line, in short.
func (s *Site) Place() string { return wording.Place(s.Location()) }

// Text is its name and its place, such as "load (a.cpp:12)".
func (s *Site) Text() string {
	if place := s.Place(); place != "" {
		return s.Name + " (" + place + ")"
	}
	return s.Name
}
