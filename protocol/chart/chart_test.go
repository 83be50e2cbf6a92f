package chart

import (
	"encoding/xml"
	"flag"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-chess/alea/search/stats"
)

func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func TestSmallValuesAndFewStepsHavePlainLabels(t *testing.T) {
	errors := Series{Name: "training"}
	errors.Append(0.00005)
	errors.Append(0.00002)
	picture := string(Lines{Series: []Series{errors}}.File())
	if !strings.Contains(picture, ">0.00003<") || !strings.Contains(picture, ">1<") || strings.Contains(picture, ">0.2<") {
		t.Error(picture)
	}
}

func TestAnyChartIsSoundAndKeepsTextAsText(t *testing.T) {
	const text = `<b>"%s`
	rapid.Check(t, func(t *rapid.T) {
		series := Series{Name: text}
		var rows []Row
		for _, n := range rapid.SliceOfN(rapid.IntRange(-1e6, 1e6), 1, 9).Draw(t, "thousandths") {
			value := float64(n) / 1000
			series.Append(value)
			rows = append(rows, Row{Label: text, Tooltip: text, Estimate: &stats.Estimate{Value: value, Low: math.Inf(-1), High: value}})
		}
		lines := Lines{Title: text, XTitle: text, Series: []Series{series}}
		for _, picture := range []string{lines.SVG(), string(lines.File()), Dots{Title: text, Rows: rows}.SVG()} {
			holds := func(fault string) bool { return strings.Contains(picture, fault) }
			if err := xml.Unmarshal([]byte(picture), new(struct{})); err != nil || slices.ContainsFunc([]string{"<b>", "NaN", "Inf", "%!"}, holds) {
				t.Fatal(err, picture)
			}
		}
	})
}
