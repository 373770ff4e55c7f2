// Package graphviz lays out DOT with the Graphviz that go-graphviz embeds.
package graphviz

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	gv "github.com/goccy/go-graphviz"

	"ccgview/cmd/ccgview/internal/graphviz/lazy"
)

func init() {
	if !lazy.Postponed {
		lazy.Init()
	}
}

// Render returns the drawing in the format "svg" or "png". It must not be
// called concurrently, since all calls share one instance of Graphviz.
func Render(ctx context.Context, dot, format string) ([]byte, error) {
	lazy.Init()
	data, err := layOut(ctx, dot, layoutFormats[format])
	if err == nil && format == "png" {
		data, err = paintPNG(data)
	}
	if err != nil {
		return nil, fmt.Errorf("the drawing failed: %w. Draw a smaller part, or choose another format", err)
	}
	return data, nil
}

var (
	layoutFormats = map[string]gv.Format{"svg": gv.SVG, "png": "json"}
	endings       = map[gv.Format]string{gv.SVG: "</svg>\n", "json": "}\n"}
	errNoLayout   = errors.New("the built-in Graphviz could not lay it out")
)

func layOut(ctx context.Context, dot string, format gv.Format) ([]byte, error) {
	renderer, err := gv.New(ctx)
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	graph, err := gv.ParseBytes([]byte(dot))
	if err != nil {
		return nil, err
	}
	if graph == nil {
		return nil, errNoLayout
	}
	defer graph.Close()
	var out bytes.Buffer
	// The library loses Graphviz's messages, and with them the fact that it failed.
	if renderer.Render(ctx, graph, format, &out) != nil || !bytes.HasSuffix(out.Bytes(), []byte(endings[format])) {
		return nil, errNoLayout
	}
	return out.Bytes(), nil
}
