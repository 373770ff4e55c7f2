// Package graphviz lays out DOT with the Graphviz that go-graphviz embeds.
package graphviz

import (
	"bytes"
	"context"
	"fmt"

	gv "github.com/goccy/go-graphviz"

	"ccgview/cmd/ccgview/internal/graphviz/lazy"
)

// Render returns the drawing in the format "svg" or "png". It must not be
// called concurrently, since all calls share one instance of Graphviz.
func Render(ctx context.Context, dot, format string) ([]byte, error) {
	lazy.Init()
	data, err := render(ctx, dot, gv.Format(format))
	if err != nil {
		return nil, fmt.Errorf("the drawing could not be laid out: %w. Draw a smaller part, or write a .dot file", err)
	}
	return data, nil
}

func render(ctx context.Context, dot string, format gv.Format) ([]byte, error) {
	renderer, err := gv.New(ctx)
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	graph, err := gv.ParseBytes([]byte(dot))
	if err != nil {
		return nil, err
	}
	defer graph.Close()
	var out bytes.Buffer
	err = renderer.Render(ctx, graph, format, &out)
	return out.Bytes(), err
}
