// Bundle builds the live page as one self-contained file, which package static
// embeds. Run it from the repository's root, after `npm ci` in web.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"log"
	"os"
	"text/template"
)

const (
	shellPath = "static/index.html"
	pagePath  = "static/built/page.html"
)

// parts are what the shell has places for.
type parts struct {
	Style, Script, Examples, EngineWorker string
	// These are large, and so are packed.
	Engine, LayoutWorker string
}

func main() {
	log.SetFlags(0)
	page, err := buildPage()
	if err == nil {
		err = os.WriteFile(pagePath, page, 0o644)
	}
	if err != nil {
		log.Fatalf("bundle: %v", err)
	}
	log.Printf("%s: %.2f MB", pagePath, float64(len(page))/1e6)
}

func buildPage() ([]byte, error) {
	var p parts
	for _, step := range []struct {
		part  *string
		build func() (string, error)
	}{
		{&p.Style, style},
		{&p.Script, script},
		{&p.Examples, examples},
		{&p.EngineWorker, engineWorker},
		{&p.LayoutWorker, layoutWorker},
		{&p.Engine, engine},
	} {
		var err error
		if *step.part, err = step.build(); err != nil {
			return nil, err
		}
	}
	shell, err := minifiedShell()
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = shell.Execute(&page, p)
	return page.Bytes(), err
}

// minifiedShell is minified before it is filled, so that the hashes in the policy stay true.
func minifiedShell() (*template.Template, error) {
	shell, err := minifiedFile(shellPath)
	if err != nil {
		return nil, err
	}
	return template.New(shellPath).Parse(shell)
}

// Policy lets the page run its own code and forbids every request. The only
// images are the icon and the drawing that is being turned into a PNG.
func (p parts) Policy() string {
	return fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; style-src %s; "+
		"worker-src blob:; img-src blob: data:; base-uri 'none'; form-action 'none'",
		hashSource(p.Script), hashSource(p.Style))
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
