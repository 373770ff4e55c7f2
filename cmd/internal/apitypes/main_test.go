package main

import (
	"reflect"
	"strings"
	"testing"

	"ccgview/ccg/draw"
	"ccgview/ccg/view"
)

const root = "../../.."

func TestTypesFollowTheJSON(t *testing.T) {
	modules, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{"views", `export type Kind = "none" | "notcold" | "cold" | "mixed";`},
		{"views", "/** Site names a place in the program. */\nexport interface Site {"},
		{"views", "export interface Allocation extends Site {"},
		{"views", "first line. */\n  relativeLine?: boolean;"},
		{"drawings", `export type ItemType = "node" | "more" | "edge";`},
		{"drawings", "contexts: [number, number][];"},
		{"requests", "export interface Page<Item> {\n  total: number;\n  rows: Item[];"},
		{"requests", "obstacles: [ListQuery, Page<Obstacle>];"},
		{"requests", "settings: [null, Setting[]];"},
	} {
		if !strings.Contains(modules[c[0]], c[1]) {
			t.Errorf("%s.ts lacks\n%s", c[0], c[1])
		}
	}
}

func TestTwoTypesOfOneNameAreRefused(t *testing.T) {
	g := newGenerator(root)
	g.typeOf(reflect.TypeFor[view.Site](), g.module("views"))
	g.typeOf(reflect.TypeFor[draw.Site](), g.module("views"))
	if g.err == nil || !strings.Contains(g.err.Error(), "two types are called Site") {
		t.Errorf("got %v", g.err)
	}
}
