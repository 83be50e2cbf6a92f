package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alea-chess/alea/protocol/chart"
	"github.com/alea-chess/alea/search/stats"
)

// MatchPageMark is in every MatchPage, and in no other.
const MatchPageMark = `<main class="alea-match">`

// MatchPage returns the result of a match, and some notes on it, as an HTML page that needs no other file.
func MatchPage(r *stats.Tournament, notes []string) string {
	title := fmt.Sprintf("Tournament of %d engines", len(r.Engines))
	if len(r.Engines) == 2 {
		title = r.Engines[0].Name + " against " + r.Engines[1].Name
	}
	var variants []string
	for _, v := range r.Variants {
		variants = append(variants, v.Name)
	}
	var m chart.Markup
	m.WriteString(pageHead(title) + MatchPageMark)
	m.Add("\n<h1>%s</h1>\n<p>%d games of %s.</p>\n", title, r.Played, strings.Join(variants, ", "))
	for _, note := range notes {
		m.Add("<p class=\"study-warning\">%s</p>\n", note)
	}
	if len(r.Engines) == 2 {
		writeParagraph(&m, duel(r))
	}
	writeTable(&m, "Standings", standings(r), nil)
	writeParagraph(&m, ratingNotes(r))
	if r.Played > 0 {
		writeMatchCharts(&m, r)
	}
	writeCrosstable(&m, r)
	if list := byVariant(r); len(list.rows) > 2 {
		writeTable(&m, "By game", list, nil)
	}
	m.Add("<h2>Notes</h2>\n")
	writeParagraph(&m, matchNotes(r))
	for i, f := range r.Faults {
		m.Add("<details><summary>%s: %s</summary>\n<p>In %s: <code>position %s</code></p>\n", f.Engine, faultLine(&f), f.Variant, f.Position)
		if first := slices.IndexFunc(r.Faults, func(other stats.Fault) bool { return other.Stderr == f.Stderr }); first == i {
			m.Add("<pre>%s</pre>", f.Stderr)
		} else if f.Stderr != "" {
			m.Add("<p>Its standard error is as in game %s.</p>", r.Faults[first].Round)
		}
		m.Add("</details>\n")
	}
	return m.String() + "</main>\n</body>\n</html>\n"
}

func writeParagraph(m *chart.Markup, lines []string) {
	m.Add("<p>")
	for _, line := range lines {
		m.Add("%s<br>\n", line)
	}
	m.Add("</p>\n")
}

// writeTable takes the cells on the left for headings. A function, unless nil, may write a cell in place of it.
func writeTable(m *chart.Markup, title string, t *table, wrote func(row, column int) bool) {
	m.Add("<h2>%s</h2>\n<div class=\"scroll\" role=\"region\" aria-label=\"%[1]s\" tabindex=\"0\"><table>\n", title)
	for i, row := range t.rows {
		m.Add("<tr>")
		for j, c := range row {
			class := map[byte]string{'l': "", 'r': "figure"}[t.aligns[j]]
			switch {
			case i == 0:
				m.Add(`<th scope="col" class="%s">%s</th>`, class, c.text)
			case j == strings.IndexByte(t.aligns, 'l'):
				m.Add(`<th scope="row"><bdi>%s</bdi></th>`, c.text)
			case wrote == nil || !wrote(i, j):
				m.Add(`<td class="%s">%s</td>`, class, c.text)
			}
		}
		m.Add("</tr>\n")
	}
	m.Add("</table></div>\n")
}

// writeCrosstable tints a cell where one of its two engines is shown to be the stronger.
func writeCrosstable(m *chart.Markup, r *stats.Tournament) {
	ranking, points := r.Ranking(), crosstables(r)[0]
	writeTable(m, "Crosstable", points, func(row, column int) bool {
		if column < 2 || r.Crosstable[ranking[row-1]][ranking[column-2]] == nil {
			return false
		}
		s, class := r.Crosstable[ranking[row-1]][ranking[column-2]], ""
		interval, figure := s.ScoreInterval, elo(s.Elo, s.EloError)
		if s.Adjusted != nil {
			interval, figure = s.AdjustedScoreInterval, elo(s.AdjustedElo, s.AdjustedEloError)
		}
		if interval[0] > 0.5 {
			class = "ahead"
		} else if interval[1] < 0.5 {
			class = "behind"
		}
		m.Add(`<td class="figure %s" title="%s against %s">%s<br><small>%s</small></td>`,
			class, record(s.Wins, s.Draws, s.Losses), r.Engines[ranking[column-2]].Name, points.rows[row][column].text, figure)
		return true
	})
	m.Add("<p>Below the points is the Elo %s from those games alone. A cell is tinted where its interval leaves out 0.</p>\n", luckWords(r))
}

func writeMatchCharts(m *chart.Markup, r *stats.Tournament) {
	m.Add("<div class=\"study-charts\">\n")
	if hasRatingList(r) {
		dots := ratingDots(r)
		writeFigure(m, dots.Title, dots.SVG())
	}
	courses := []chart.Lines{ratingCourse(r)}
	if t := r.SPRT; t != nil {
		level := func(y float64) []chart.Point { return []chart.Point{{X: 0, Y: y}, {X: float64(r.Played), Y: y}} }
		llr := course(r.History, "log-likelihood ratio", func(at stats.Moment) (float64, bool) { return at.LLR, true })
		llr.Points = slices.Insert(llr.Points, 0, chart.Point{})
		courses = append(courses, chart.Lines{Title: verdict(t), XTitle: "games", Series: []chart.Series{
			llr, {Name: fmt.Sprintf("H0: %g Elo", t.Elo0), Points: level(t.Lower)}, {Name: fmt.Sprintf("H1: %g Elo", t.Elo1), Points: level(t.Upper)},
		}})
	}
	for _, c := range courses {
		writeFigure(m, c.Title, c.SVG())
	}
	m.Add("</div>\n")
}

func ratingDots(r *stats.Tournament) chart.Dots {
	dots, group := chart.Dots{Title: "Ratings and their 95% intervals", Reference: r.AnchorRating}, 0
	for place, i := range r.Ranking() {
		e := &r.Engines[i]
		if e.Rated == nil {
			continue
		}
		if e.RatingGroup != group && groups(r) > 1 {
			group, dots.Rows = e.RatingGroup, append(dots.Rows, chart.Row{Label: fmt.Sprint("Group ", e.RatingGroup), IsHeading: true})
		}
		dots.Rows = append(dots.Rows, chart.Row{
			Label: shorten(e.Name, longestLabel), Tooltip: fmt.Sprintf("%s: %s %s", e.Name, rating(r, e.Rating), margin(r, e)), Series: place,
			Estimate: &stats.Estimate{Value: e.Rating, Low: e.Rating - e.RatingError, High: e.Rating + e.RatingError},
		})
	}
	return dots
}

// ratingCourse leaves out the first tenth of the games, whose swings would squeeze the rest.
func ratingCourse(r *stats.Tournament) chart.Lines {
	const mostLines = 12
	history, c := r.History[len(r.History)/10:], chart.Lines{Title: "Ratings over time", XTitle: "games"}
	if !hasRatingList(r) {
		c.Title, c.Include = fmt.Sprintf("Elo of %s over time, %s", r.Engines[0].Name, luckWords(r)), []chart.Point{{}}
		for i, name := range []string{"Elo", "less its error", "plus its error"} {
			c.Series = append(c.Series, course(history, name, func(at stats.Moment) (float64, bool) {
				return at.First.Elo + [...]float64{0, -1, 1}[i]*at.First.EloError, true
			}))
		}
		return c
	}
	c.Include = []chart.Point{{Y: r.AnchorRating}}
	for _, i := range r.Ranking() {
		series := course(history, shorten(r.Engines[i].Name, longestLabel), func(at stats.Moment) (float64, bool) {
			rating, rated := at.Ratings[i]
			return rating, rated
		})
		if len(series.Points) > 0 && len(c.Series) < mostLines {
			c.Series = append(c.Series, series)
		}
	}
	if len(c.Series) < len(r.Engines) {
		c.Title += fmt.Sprintf(", of the first %d engines", len(c.Series))
	}
	return c
}

func course(history []stats.Moment, name string, value func(stats.Moment) (float64, bool)) chart.Series {
	series := chart.Series{Name: name}
	for _, at := range history {
		if y, known := value(at); known {
			series.Points = append(series.Points, chart.Point{X: float64(at.Games), Y: y})
		}
	}
	return series
}

func writeFigure(m *chart.Markup, title, svg string) {
	m.Add("<figure><figcaption>%s</figcaption>", title)
	m.WriteString(svg + "</figure>\n")
}
