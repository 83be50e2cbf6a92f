package chart

import (
	"math"

	"github.com/alea-chess/alea/search/stats"
)

// Dots is a chart of estimates, one below another, each as a dot on its interval.
type Dots struct {
	Title     string
	Suffix    string  // of the numbers on the axis
	Reference float64 // the value at which a line is drawn
	Rows      []Row
}

// Row is a line of Dots.
type Row struct {
	Label     string
	IsHeading bool
	Estimate  *stats.Estimate // nil for no dot
	Tooltip   string
	Series    int // picks the colour
}

// SVG returns the chart without its title, for a page to hold.
func (c Dots) SVG() string {
	low, high, labels := c.Reference, c.Reference, 0.0
	for _, r := range c.Rows {
		labels = max(labels, textWidth(r.Label))
		if e := r.Estimate; e != nil {
			for _, n := range []float64{e.Value, e.Low, e.High} {
				if !math.IsInf(n, 0) {
					low, high = min(low, n), max(high, n)
				}
			}
		}
	}
	var d Drawing
	x, bottom := newAxis(low, high, labels+22, plotRight), lineHeight*float64(len(c.Rows))+8
	for at, label := range x.ticks(c.Suffix) {
		d.rule(at, 0, at, bottom, faint)
		d.Text(at, bottom+15, "middle", label)
	}
	d.rule(x.At(c.Reference), 0, x.At(c.Reference), bottom, 0.6)
	for i, r := range c.Rows {
		y := 4 + lineHeight*(float64(i)+0.5)
		if r.IsHeading {
			d.Add(`<text y="%.1f" font-weight="bold">%s</text>`, y+4, r.Label)
		} else {
			d.Text(x.From-12, y+4, "end", r.Label)
		}
		if e, color := r.Estimate, colorOf(r.Series); e != nil {
			d.Add(`<g fill="%s"><title>%s</title>`, color, r.Tooltip)
			d.Add(`<path d="M%.1f %.1fH%.1f" stroke="%s" stroke-width="2"/>`, x.At(e.Low), y, x.At(e.High), color)
			d.Add(`<circle cx="%.1f" cy="%.1f" r="4"/></g>`, x.At(e.Value), y)
		}
	}
	return d.SVG(c.Title, width, bottom+20)
}
