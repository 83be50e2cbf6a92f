package train

import (
	"bytes"
	"fmt"
	"html"
	"math"
)

// The plot's edges within a picture of 640 by 400.
const plotLeft, plotRight, plotTop, plotBottom = 80.0, 620.0, 50.0, 350.0

// drawCurve draws the losses by epoch as SVG.
func drawCurve(title string, curve []Epoch) []byte {
	low, high := math.Inf(1), 0.0
	for _, e := range curve {
		low, high = min(low, e.Training, e.Validation), max(high, e.Training, e.Validation)
	}
	margin, last := max((high-low)/20, 1e-9), max(len(curve)-1, 1)
	low, high = max(0, low-margin), high+margin
	x := func(epoch int) float64 { return plotLeft + (plotRight-plotLeft)*float64(epoch)/float64(last) }
	y := func(loss float64) float64 { return plotBottom - (plotBottom-plotTop)*(loss-low)/(high-low) }

	var svg bytes.Buffer
	text := func(x, y float64, anchor, color, words string) {
		fmt.Fprintf(&svg, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=%q fill=%q>%s</text>\n", x, y, anchor, color, html.EscapeString(words))
	}
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400" font-family="sans-serif" font-size="13">` + "\n")
	svg.WriteString(`<rect width="640" height="400" fill="white"/>` + "\n")
	text(plotLeft, 30, "start", "black", title+": mean square error")
	text((plotLeft+plotRight)/2, 390, "middle", "#555", "epoch")
	for i := range 5 {
		loss := low + (high-low)*float64(i)/4
		fmt.Fprintf(&svg, "<path d=\"M%v %.1fH%v\" stroke=\"#ddd\"/>\n", plotLeft, y(loss), plotRight)
		text(plotLeft-8, y(loss)+4, "end", "#555", fmt.Sprintf("%.5f", loss))
	}
	for epoch := 0; epoch <= last; epoch += (last + 9) / 10 {
		text(x(epoch), plotBottom+20, "middle", "#555", fmt.Sprint(epoch))
	}
	for i, series := range []struct{ name, color string }{{"training", "#0072b2"}, {"validation", "#d55e00"}} {
		text(plotRight-80+80*float64(i), 30, "end", series.color, series.name)
		fmt.Fprintf(&svg, "<polyline fill=\"none\" stroke=%q stroke-width=\"2\" points=\"", series.color)
		for epoch, e := range curve {
			fmt.Fprintf(&svg, "%.1f,%.1f ", x(epoch), y([]float64{e.Training, e.Validation}[i]))
		}
		svg.WriteString("\"/>\n")
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}
