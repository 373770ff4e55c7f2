package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"ccgview/ccg/view"
)

// tables gives the page what package view has decided to show, and under which words.
func (g *generator) tables() {
	for _, table := range []struct {
		name  string
		value any
	}{
		{"PARTS", view.Parts},
		{"UNHINTED", view.Unhinted.Part()},
		{"HINTS", view.Hints},
		{"LOSSES_TITLE", view.LossesTitle},
		{"PLAN_NAMES", map[string]string{"llvm": view.LLVMPlanName, "best": view.BestPlanName}},
	} {
		text, err := json.MarshalIndent(table.value, "", "  ")
		g.err = errors.Join(g.err, err)
		g.module("tables").body += fmt.Sprintf("\nexport const %s = %s as const;\n", table.name, text)
	}
}
