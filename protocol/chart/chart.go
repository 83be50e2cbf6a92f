// Package chart draws the charts of reviews, studies and training as SVG. They take the text
// colour of the page that holds them, and their own colours show on white and on black.
// It is public for the other packages of this module, and may change in any release.
package chart

import (
	"fmt"
	"html"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

var colors = [...]string{"#2f7fd0", "#d9620a", "#0f9a72", "#c4609c", "#a88400", "#8a6ee0", "#1d9bb0", "#85858f"}

func colorOf(series int) string { return colors[series%len(colors)] }

const (
	width      = 440.0
	plotRight  = width - 18
	lineHeight = 17.0
	faint      = 0.15 // the opacity of a grid
)

// textWidth is an estimate, since the font is the reader's.
func textWidth(text string) float64 { return 7 * float64(utf8.RuneCountInString(text)) }

// Markup is SVG or HTML being written.
type Markup struct{ strings.Builder }

// Add is fmt.Fprintf, but escapes every string among the arguments.
func (m *Markup) Add(format string, args ...any) {
	for i, arg := range args {
		if text, isText := arg.(string); isText {
			args[i] = html.EscapeString(text)
		}
	}
	fmt.Fprintf(m, format, args...)
}

// Drawing is the content of a picture.
type Drawing struct{ Markup }

// Text writes some words, whose "start", "middle" or "end" is at x.
func (d *Drawing) Text(x, y float64, anchor, words string) {
	d.Add(`<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`, x, y, anchor, words)
}

func (d *Drawing) rule(x1, y1, x2, y2, opacity float64) {
	d.Add(`<path d="M%.1f %.1fL%.1f %.1f" stroke="currentColor" opacity="%g"/>`, x1, y1, x2, y2, opacity)
}

// GridLine draws a faint horizontal line, with a label to its left.
func (d *Drawing) GridLine(left, right, y float64, label string) {
	d.rule(left, y, right, y, faint)
	d.Text(left-6, y+4, "end", label)
}

// SVG returns the picture, with a description for those who cannot see it.
func (d *Drawing) SVG(description string, width, height float64) string {
	var m Markup
	m.Add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %g" font-family="system-ui, sans-serif" font-size="12" fill="currentColor" role="img" aria-label="%s">`,
		width, height, description)
	return m.String() + d.String() + "</svg>"
}

// Scale maps the values from Low to High onto a stretch of the picture.
type Scale struct{ Low, High, From, To float64 }

// At puts a value beyond the scale at its end.
func (s Scale) At(value float64) float64 {
	return s.From + (s.To-s.From)*(max(s.Low, min(value, s.High))-s.Low)/(s.High-s.Low)
}

// axis is a Scale with round numbers at its ends.
type axis struct {
	Scale
	step float64
}

const mostSteps = 5

func newAxis(low, high, from, to float64) axis {
	if high <= low {
		high = low + 1
	}
	power := math.Pow10(int(math.Floor(math.Log10((high - low) / mostSteps))))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if (high-low)/(factor*power) <= mostSteps {
			step = factor * power
		}
	}
	return axis{Scale{math.Floor(low/step) * step, math.Ceil(high/step) * step, from, to}, step}
}

// ticks lists the place and the label of each round number.
func (a axis) ticks(suffix string) iter.Seq2[float64, string] {
	return func(yield func(float64, string) bool) {
		for i := 0.0; a.Low+i*a.step <= a.High+a.step/2; i++ {
			value := a.Low + i*a.step
			if !yield(a.At(value), strconv.FormatFloat(math.Round(value*1e9)/1e9+0, 'f', -1, 64)+suffix) {
				return
			}
		}
	}
}
