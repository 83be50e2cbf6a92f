package report

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/analysis"
)

// The chart's layout: White's score on top, and below it bars for luck and errors.
const (
	chartWidth  = 720
	chartLeft   = 40
	scoreTop    = 22
	scoreHeight = 130
	barsMiddle  = 226
	barsReach   = 46
	chartHeight = 292
)

const luckColor = "#5b93d6"

// Chart draws a game as SVG, in the text colour of the page that holds it. Each
// turn is a group whose data-step is the number of steps to its end.
func Chart(r *analysis.Review) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 %d %d" font-size="12" fill="currentColor" role="img" `+
		`aria-label="White's expected score, luck and errors by turn">`, chartWidth, chartHeight)
	step := float64(chartWidth-chartLeft-8) / float64(max(1, len(r.Turns)))
	drawScore(&out, r, step)
	drawTurns(&out, r, step)
	return out.String() + "</svg>"
}

func scoreY(score float64) float64 { return scoreTop + (1-score)*scoreHeight }

func drawRule(out *strings.Builder, y float64, label string) {
	fmt.Fprintf(out, `<path d="M%d %.1fH%d" stroke="currentColor" opacity=".2"/><text x="%d" y="%.1f" text-anchor="end" opacity=".7">%s</text>`,
		chartLeft, y, chartWidth-8, chartLeft-5, y+4, label)
}

func drawScore(out *strings.Builder, r *analysis.Review, step float64) {
	fmt.Fprintf(out, `<text x="%d" y="13">White's expected score</text>`, chartLeft)
	for _, score := range []float64{0, 0.5, 1} {
		drawRule(out, scoreY(score), fmt.Sprintf("%.0f%%", 100*score))
	}
	line := fmt.Sprintf("M%d %.1f", chartLeft, scoreY(r.Start))
	for i := range r.Turns {
		line += fmt.Sprintf("L%.1f %.1f", chartLeft+step*(float64(i)+0.5), scoreY(r.Turns[i].WhiteScore()))
	}
	fmt.Fprintf(out, `<path d="%sV%.1fH%dz" opacity=".12"/><path d="%[1]s" fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round"/>`,
		line, scoreY(0.5), chartLeft)
}

func drawTurns(out *strings.Builder, r *analysis.Review, step float64) {
	reach := 0.1
	for _, t := range r.Turns {
		reach = max(reach, math.Abs(t.Luck), t.Cost)
	}
	reach = min(reach, 0.3) // or the roll that ends the game would flatten all others
	fmt.Fprintf(out, `<text x="%d" y="%d"><tspan fill="%s">■</tspan> luck <tspan fill="%s">■</tspan> errors; upward favours White</text>`,
		chartLeft, barsMiddle-barsReach-7, luckColor, playedColor)
	drawRule(out, barsMiddle, "0")
	drawRule(out, barsMiddle-barsReach, fmt.Sprintf("+%.0f", 100*reach))
	labelEvery := 1 + len(r.Turns)/30
	for i := range r.Turns {
		t, x := &r.Turns[i], chartLeft+step*float64(i)
		bar := func(x, gain float64, color string) {
			if t.Mover == movegen.Black {
				gain = -gain
			}
			height := min(math.Abs(gain), reach) / reach * barsReach
			fmt.Fprintf(out, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`, x, barsMiddle-max(0, math.Copysign(height, gain)), step*0.42, height, color)
		}
		fmt.Fprintf(out, `<g data-step="%d"><title>%s</title><rect x="%.1f" y="%d" width="%.1f" height="%d" opacity="0"/>`, t.FirstStep+len(t.Steps),
			html.EscapeString(fmt.Sprintf("%s: luck %s, cost %s", label(t), cmp.Or(turnLuck(t), unknownLuck), cost(t.Cost))), x, scoreTop, step, barsMiddle+barsReach-scoreTop)
		bar(x+step*0.08, t.Luck, luckColor)
		bar(x+step*0.5, -t.Cost, playedColor)
		if t.Mark.IsError() {
			fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="4" fill="%s"/>`, x+step/2, scoreY(t.WhiteScore()), playedColor)
		}
		if t.Mover == movegen.White && t.Number%labelEvery == 0 {
			fmt.Fprintf(out, `<text x="%.1f" y="%d" text-anchor="middle" opacity=".7">%d</text>`, x+step/2, chartHeight-4, t.Number)
		}
		out.WriteString("</g>")
	}
}
