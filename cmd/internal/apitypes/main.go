// Apitypes writes the page's TypeScript types into web/src/api, from the table
// of requests and the Go types that it reaches, and the tables of
// package view. Run it in the module's root.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"

	"ccgview/ccg/engine/api"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/view"
)

const requestTypes = `
export type RequestName = keyof Requests;
export type Params<Name extends RequestName> = Requests[Name][0];
export type Answer<Name extends RequestName> = Requests[Name][1];
`

func main() {
	log.SetFlags(0)
	modules, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range modules {
		path := filepath.Join("web/src/api", name+".ts")
		// An unchanged file keeps its time, so that make doesn't build the page again.
		if old, _ := os.ReadFile(path); string(old) != text {
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				log.Fatal(err)
			}
		}
	}
}

// generate returns the text of each module by its name.
func generate(root string) (map[string]string, error) {
	g := newGenerator(root)
	requests := g.module("requests")
	// These reach the page beside the answers.
	g.typeOf(reflect.TypeFor[view.Progress](), requests)
	g.typeOf(reflect.TypeFor[fault.Error](), requests)
	table := "\n/** Each request's parameters and answer. */\nexport interface Requests {\n"
	for _, r := range api.Requests {
		table += fmt.Sprintf("  %s: [%s, %s];\n", r.Name, g.typeOf(r.Params, requests), g.typeOf(r.Answer, requests))
	}
	requests.body += table + "}\n" + requestTypes
	g.tables()

	texts := map[string]string{}
	for name, m := range g.modules {
		texts[name] = m.text()
	}
	return texts, g.err
}
