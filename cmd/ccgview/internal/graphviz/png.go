package graphviz

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/fogleman/gg"
	"github.com/golang/freetype/truetype"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
)

// go-graphviz's own PNG renderer fills arrows as if they were shapes and leaves
// out outlines. So PNG is painted here, from Graphviz's "json" format.

// laidOut is a graph in that format. Its objects are subgraphs and nodes.
type laidOut struct {
	object
	Box            string `json:"bb"`
	Objects, Edges []object
}

type object struct {
	Shape     []operation `json:"_draw_"`
	Head      []operation `json:"_hdraw_"`
	Tail      []operation `json:"_tdraw_"`
	Label     []operation `json:"_ldraw_"`
	HeadLabel []operation `json:"_hldraw_"`
	TailLabel []operation `json:"_tldraw_"`
}

// operation is one xdot drawing operation. Its lengths are in points.
type operation struct {
	Op, Color, Style, Text, Align string
	Points                        [][2]float64
	Rect                          [4]float64
	Pt                            [2]float64
	Size                          float64
}

const (
	marginPoints = 6
	// The scale is in pixels per point. A large drawing gets less, down to what can still be read.
	bestScale, leastScale = 2, 0.75
	mostPixels            = 64e6
	longestSide           = 32767
)

func paintPNG(layout []byte) ([]byte, error) {
	var graph laidOut
	if err := json.Unmarshal(layout, &graph); err != nil {
		return nil, err
	}
	var left, bottom, right, top float64
	if _, err := fmt.Sscanf(graph.Box, "%g,%g,%g,%g", &left, &bottom, &right, &top); err != nil {
		return nil, err
	}
	width, height := right-left+2*marginPoints, top-bottom+2*marginPoints
	scale, err := scaleFor(width, height)
	if err != nil {
		return nil, err
	}
	typeface, err := truetype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}

	c := &canvas{
		Context: gg.NewContext(int(width*scale), int(height*scale)),
		scale:   scale, left: left - marginPoints, top: top + marginPoints,
		typeface: typeface, faces: map[float64]font.Face{},
	}
	c.SetRGB(1, 1, 1)
	c.Clear()
	for _, o := range slices.Concat([]object{graph.object}, graph.Objects, graph.Edges) {
		for _, operations := range [][]operation{o.Shape, o.Head, o.Tail, o.Label, o.HeadLabel, o.TailLabel} {
			c.paint(operations)
		}
	}
	var out bytes.Buffer
	err = c.EncodePNG(&out)
	return out.Bytes(), err
}

type canvas struct {
	*gg.Context
	scale, left, top float64
	typeface         *truetype.Font
	faces            map[float64]font.Face
}

func (c *canvas) pixel(point [2]float64) (x, y float64) {
	return (point[0] - c.left) * c.scale, (c.top - point[1]) * c.scale
}

func (c *canvas) paint(operations []operation) {
	pen, fill, fontSize := "#000000", "#000000", 14.0
	c.setStyle("solid")
	c.SetLineWidth(c.scale)
	for _, o := range operations {
		switch o.Op {
		case "c":
			pen = o.Color
		case "C":
			fill = o.Color
		case "S":
			c.setStyle(o.Style)
		case "F":
			fontSize = o.Size
		case "T":
			c.SetHexColor(pen)
			c.write(o, fontSize)
		case "E", "P", "B":
			c.trace(o)
			c.SetHexColor(fill)
			c.FillPreserve()
			c.SetHexColor(pen)
			c.Stroke()
		case "e", "p", "b", "L":
			c.trace(o)
			c.SetHexColor(pen)
			c.Stroke()
		}
	}
}

func (c *canvas) setStyle(style string) {
	switch style {
	case "solid":
		c.SetDash()
	case "dashed":
		c.SetDash(6*c.scale, 6*c.scale)
	case "dotted":
		c.SetDash(c.scale, 5*c.scale)
	default:
		var width float64
		if _, err := fmt.Sscanf(style, "setlinewidth(%g)", &width); err == nil {
			c.SetLineWidth(width * c.scale)
		}
	}
}

// trace makes the path of an ellipse, a curve, a polygon or a line.
func (c *canvas) trace(o operation) {
	switch o.Op {
	case "E", "e":
		x, y := c.pixel([2]float64(o.Rect[:2]))
		c.DrawEllipse(x, y, o.Rect[2]*c.scale, o.Rect[3]*c.scale)
	case "B", "b":
		c.MoveTo(c.pixel(o.Points[0]))
		for points := range slices.Chunk(o.Points[1:], 3) {
			x1, y1 := c.pixel(points[0])
			x2, y2 := c.pixel(points[1])
			x3, y3 := c.pixel(points[2])
			c.CubicTo(x1, y1, x2, y2, x3, y3)
		}
	default:
		for _, point := range o.Points {
			c.LineTo(c.pixel(point))
		}
		if o.Op != "L" {
			c.ClosePath()
		}
	}
}

func (c *canvas) write(o operation, points float64) {
	size := math.Round(points * c.scale)
	if c.faces[size] == nil {
		c.faces[size] = truetype.NewFace(c.typeface, &truetype.Options{Size: size})
	}
	c.SetFontFace(c.faces[size])
	x, y := c.pixel(o.Pt)
	c.DrawStringAnchored(o.Text, x, y, map[string]float64{"c": 0.5, "r": 1}[o.Align], 0)
}

func scaleFor(width, height float64) (float64, error) {
	scale := min(bestScale, math.Sqrt(mostPixels/(width*height)), longestSide/max(width, height))
	if scale < leastScale {
		return 0, fmt.Errorf("%.0f by %.0f points is too large for PNG", width, height)
	}
	return scale, nil
}

// CheckPNG refuses a drawing that will take at least so many points, before the long work of laying it out.
func CheckPNG(width, height int) error {
	if _, err := scaleFor(float64(width), float64(height)); err != nil {
		return fmt.Errorf("the drawing failed: at least %w. Draw a smaller part, or choose another format", err)
	}
	return nil
}
