package chart

import (
	"fmt"
	"math"
)

// Point is a pair of values.
type Point struct{ X, Y float64 }

// Series is a named line.
type Series struct {
	Name   string
	Points []Point
}

// Append adds a value for the next step, counting from 0.
func (s *Series) Append(y float64) { s.Points = append(s.Points, Point{float64(len(s.Points)), y}) }

// Lines is a chart with a line for each series. Its horizontal axis begins at 0.
type Lines struct {
	Title, XTitle    string
	XSuffix, YSuffix string // of the numbers on the axes
	Series           []Series
	// Include holds points that the axes must reach, beside those of the series.
	Include []Point
}

// SVG returns the chart without its title, for a page to hold.
func (l Lines) SVG() string {
	var d Drawing
	return d.SVG(l.Title, width, l.draw(&d, 10))
}

// File returns the chart with its title and a white ground, as a picture that stands alone.
func (l Lines) File() []byte {
	var d Drawing
	d.Add(`<rect width="100%%" height="100%%" fill="white"/>`)
	d.Text(width/2, 18, "middle", l.Title)
	return []byte(d.SVG(l.Title, width, l.draw(&d, 34)) + "\n")
}

func (l Lines) draw(d *Drawing, top float64) (height float64) {
	right, low, high := 0.0, math.Inf(1), math.Inf(-1)
	for _, series := range append([]Series{{Points: l.Include}}, l.Series...) {
		for _, p := range series.Points {
			right, low, high = max(right, p.X), min(low, p.Y), max(high, p.Y)
		}
	}
	bottom, left := top+180, 44.0
	y := newAxis(low, high, bottom, top)
	for _, label := range y.ticks(l.YSuffix) {
		left = max(left, 10+textWidth(label))
	}
	x := newAxis(0, max(right, mostSteps), left, plotRight) // so that no tick falls between whole numbers
	for at, label := range x.ticks(l.XSuffix) {
		d.Text(at, bottom+16, "middle", label)
	}
	for at, label := range y.ticks(l.YSuffix) {
		d.GridLine(left, plotRight, at, label)
	}
	d.Text((left+plotRight)/2, bottom+33, "middle", l.XTitle)
	legend := Point{left, bottom + 52}
	for i, series := range l.Series {
		// Dashes tell the lines apart where colours do not.
		stroke := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%s"`, colorOf(i), [...]string{"none", "7 3", "2 2"}[i%3])
		d.WriteString(`<polyline ` + stroke + ` points="`)
		for _, p := range series.Points {
			d.Add("%.1f,%.1f ", x.At(p.X), y.At(p.Y))
		}
		entry := 38 + textWidth(series.Name)
		if legend.X+entry > width {
			legend = Point{left, legend.Y + lineHeight}
		}
		d.Add(`"/><path `+stroke+` d="M%.1f %.1fh20"/>`, legend.X, legend.Y-4)
		d.Text(legend.X+25, legend.Y, "start", series.Name)
		legend.X += entry
	}
	return legend.Y + 6
}
