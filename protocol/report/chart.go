package report

import (
	"cmp"
	"fmt"
	"math"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/chart"
	"github.com/alea-chess/alea/search/analysis"
)

// The layout of a review's chart: White's score on top, and below it bars for luck and errors.
const (
	chartWidth, chartHeight = 720.0, 292.0
	chartLeft, chartRight   = 44.0, chartWidth - 8
	scoreTop, scoreBottom   = 22.0, 152.0
	barsTop, barsBottom     = 180.0, 272.0
)

const luckColor = "#5b93d6"

var scoreScale = chart.Scale{Low: 0, High: 1, From: scoreBottom, To: scoreTop}

// Chart draws a game as SVG. Each turn is a group whose data-step is the number of steps to its end.
func Chart(r *analysis.Review) string {
	var d chart.Drawing
	column := (chartRight - chartLeft) / float64(max(1, len(r.Turns)))
	drawScore(&d, r, column)
	drawTurns(&d, r, column)
	return d.SVG("White's expected score, luck and errors by turn", chartWidth, chartHeight)
}

func drawScore(d *chart.Drawing, r *analysis.Review, column float64) {
	d.Text(chartLeft, 13, "start", "White's expected score")
	for _, score := range []float64{0, 0.5, 1} {
		d.GridLine(chartLeft, chartRight, scoreScale.At(score), fmt.Sprintf("%.0f%%", 100*score))
	}
	line := fmt.Sprintf("M%g %.1f", chartLeft, scoreScale.At(r.Start))
	for i := range r.Turns {
		line += fmt.Sprintf("L%.1f %.1f", chartLeft+column*(float64(i)+0.5), scoreScale.At(r.Turns[i].WhiteScore()))
	}
	d.Add(`<path d="%sV%.1fH%gz" opacity=".12"/><path d="%[1]s" fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round"/>`,
		line, scoreScale.At(0.5), chartLeft)
}

func drawTurns(d *chart.Drawing, r *analysis.Review, column float64) {
	largest := 0.1
	for _, t := range r.Turns {
		largest = max(largest, math.Abs(t.Luck), t.Cost)
	}
	largest = min(largest, 0.3) // or the roll that ends the game would flatten all others
	bars := chart.Scale{Low: -largest, High: largest, From: barsBottom, To: barsTop}
	d.Add(`<text x="%g" y="%g"><tspan fill="%s">■</tspan> luck <tspan fill="%s">■</tspan> errors; upward favours White</text>`, chartLeft, barsTop-7, luckColor, playedColor)
	d.GridLine(chartLeft, chartRight, bars.At(0), "0")
	d.GridLine(chartLeft, chartRight, barsTop, fmt.Sprintf("+%.0f", 100*largest))
	labelEvery := 1 + len(r.Turns)/30
	for i := range r.Turns {
		t, x := &r.Turns[i], chartLeft+column*float64(i)
		bar := func(x, gain float64, color string) {
			if t.Mover == movegen.Black {
				gain = -gain
			}
			d.Add(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`, x, bars.At(max(gain, 0)), column*0.42, math.Abs(bars.At(gain)-bars.At(0)), color)
		}
		d.Add(`<g data-step="%d"><title>%s: luck %s, cost %s</title>`, t.FirstStep+len(t.Steps), label(t), cmp.Or(turnLuck(t), unknownLuck), cost(t.Cost))
		d.Add(`<rect x="%.1f" y="%g" width="%.1f" height="%g" opacity="0"/>`, x, scoreTop, column, barsBottom-scoreTop)
		bar(x+column*0.08, t.Luck, luckColor)
		bar(x+column*0.5, -t.Cost, playedColor)
		if t.Mark.IsError() {
			d.Add(`<circle cx="%.1f" cy="%.1f" r="4" fill="%s"/>`, x+column/2, scoreScale.At(t.WhiteScore()), playedColor)
		}
		if t.Mover == movegen.White && t.Number%labelEvery == 0 {
			d.Text(x+column/2, chartHeight-4, "middle", fmt.Sprint(t.Number))
		}
		d.Add("</g>")
	}
}
