package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/search/stats"
)

// Match returns the result of a match as text: that of the first engine if there are two, and else the standings and the crosstable.
func Match(r *stats.Tournament) string {
	var parts []string
	if len(r.Engines) == 2 {
		parts = append(parts, lines(duel(r)))
	}
	if hasRatingList(r) {
		parts = append(parts, Terminal{}.table(standings(r))+lines(ratingNotes(r)))
	}
	if len(r.Engines) > 2 {
		for _, sheet := range crosstables(r) {
			for _, part := range sheet.split(2, textWidth) {
				parts = append(parts, Terminal{}.table(part))
			}
		}
	}
	if list := byVariant(r); len(list.rows) > 2 {
		parts = append(parts, Terminal{}.table(list))
	}
	return strings.Join(parts, "\n") + lines(matchNotes(r))
}

// textWidth is how wide a crosstable may be before it is split.
const textWidth = 100

func lines(list []string) string { return strings.Join(append(slices.Clip(list), ""), "\n") }

// hasRatingList is false for two engines, whose Elo says it all, unless they have an anchor.
func hasRatingList(r *stats.Tournament) bool {
	return len(r.Engines) > 2 || r.Anchor != "" || r.AnchorRating != 0
}

// MatchLine returns where a match stands, in a line. In a tournament the engines' points add up to its games.
func MatchLine(r *stats.Tournament) string {
	if len(r.Engines) > 2 {
		const mostNamed = 6
		var entries []string
		rest := float64(r.Played)
		for _, i := range r.Ranking() {
			if e := r.Engines[i]; e.Rated != nil && len(entries) < mostNamed {
				entries, rest = append(entries, fmt.Sprintf("%s %g/%d (%s %s)", e.Name, e.Points(), e.Games, rating(r, e.Rating), margin(r, &e))), rest-e.Points()
			}
		}
		if len(entries) < len(r.Engines) {
			entries = append(entries, fmt.Sprintf("%s %g", count(len(r.Engines)-len(entries), "other", "others"), rest))
		}
		return strings.Join(entries, ", ")
	}
	line := fmt.Sprintf("%s, Elo %s", record(r.Wins, r.Draws, r.Losses), elo(r.Elo, r.EloError))
	if r.Adjusted != nil {
		line += ", without luck " + elo(r.AdjustedElo, r.AdjustedEloError)
	}
	if r.SPRT != nil {
		line += fmt.Sprintf(", LLR %.2f", r.SPRT.LLR)
	}
	if r.AllIdentical() {
		line += ", every pair the same game twice"
	}
	return line
}

// LiveMatch returns as much of the standings as fits into some columns and lines, below a heading.
func LiveMatch(r *stats.Tournament, heading string, width, height int) string {
	shown := []string{heading}
	switch {
	case r.Played == 0:
	case len(r.Engines) == 2:
		shown = append(shown, wrapAtCommas(MatchLine(r), width)...)
	default:
		list := standings(r)
		for _, row := range list.rows {
			row[1].text = shorten(row[1].text, max(8, width-22))
		}
		shown = slices.AppendSeq(shown, strings.Lines(Terminal{}.table(list.split(2, width)[0])))
	}
	if hidden := len(shown) - height + 1; hidden > 1 && height > 3 && len(r.Engines) > 2 {
		shown = append(shown[:height-1], fmt.Sprintf("and %d more", hidden))
	}
	shown = shown[:min(len(shown), height)]
	for i := range shown {
		letters := []rune(strings.TrimSuffix(shown[i], "\n"))
		for len(letters) > 1 && columns(string(letters)) > width {
			letters = append(letters[:len(letters)-2], '…')
		}
		shown[i] = string(letters)
	}
	return lines(shown)
}

func wrapAtCommas(text string, width int) (wrapped []string) {
	for part := range strings.SplitSeq(text, ", ") {
		if last := len(wrapped) - 1; last >= 0 && columns(wrapped[last]+", "+part) <= width {
			wrapped[last] += ", " + part
		} else {
			wrapped = append(wrapped, part)
		}
	}
	return wrapped
}

// longestLabel leaves a crosstable or a chart room beside the names in it.
const longestLabel = 24

// shorten keeps the end too, in which engines' names often differ.
func shorten(text string, longest int) string {
	if letters := []rune(text); len(letters) > longest {
		return string(letters[:longest-1-longest/3]) + "…" + string(letters[len(letters)-longest/3:])
	}
	return text
}

func record(wins, draws, losses int) string { return fmt.Sprintf("+%d =%d -%d", wins, draws, losses) }
func elo(value, margin float64) string {
	return fmt.Sprintf("%+.0f ±%.0f", math.Round(value)+0, margin)
}

// rating has a sign where ratings are differences from 0.
func rating(r *stats.Tournament, value float64) string {
	if value = math.Round(value) + 0; r.AnchorRating == 0 && value != 0 {
		return fmt.Sprintf("%+.0f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func margin(r *stats.Tournament, e *stats.NamedStanding) string {
	if e.Name == r.Anchor {
		return "fixed"
	}
	return fmt.Sprintf("±%.0f", e.RatingError)
}

func duel(r *stats.Tournament) []string {
	const estimate = "%-14s score %5.1f%% (%.1f%% to %.1f%%), Elo %+.1f ±%.1f, LOS %.1f%%"
	text := []string{
		fmt.Sprintf("%s against %s: %d games, %s, pairs %v", r.Engines[0].Name, r.Engines[1].Name, r.Games, record(r.Wins, r.Draws, r.Losses), r.Pentanomial),
		fmt.Sprintf(estimate, "As played:", 100*r.Score, 100*r.ScoreInterval[0], 100*r.ScoreInterval[1], r.Elo, r.EloError, 100*r.LOS),
	}
	if r.Adjusted != nil {
		text = append(text, fmt.Sprintf(estimate+", variance divided by %.1f", "Without luck:",
			100*r.AdjustedScore, 100*r.AdjustedScoreInterval[0], 100*r.AdjustedScoreInterval[1],
			r.AdjustedElo, r.AdjustedEloError, 100*r.AdjustedLOS, r.VarianceFactor))
	}
	byColor := func(c stats.ColorStanding) string {
		return fmt.Sprintf("%s (%s)", percent(c.Score), record(c.Wins, c.Draws, c.Losses))
	}
	text = append(text,
		fmt.Sprintf("%-14s %s as White, %s as Black; White scored %s", "By colour:", byColor(r.AsWhite), byColor(r.AsBlack), percent(r.WhiteScore)),
		fmt.Sprintf("%-14s median %g turns, mean %.1f, from %d to %d", "Length:", r.Turns.Median, r.Turns.Mean, r.Turns.Shortest, r.Turns.Longest))
	if r.SPRT != nil {
		text = append(text, verdict(r.SPRT))
	}
	return text
}

func verdict(t *stats.Test) string {
	decision := map[string]string{"": "undecided", "H0": "H0 accepted", "H1": "H1 accepted"}[t.Decision]
	return fmt.Sprintf("SPRT [%g, %g]: LLR %.2f (%.2f, %.2f), %s", t.Elo0, t.Elo1, t.LLR, t.Lower, t.Upper, decision)
}

// addTexts fills the columns that are left with empty cells.
func (t *table) addTexts(texts ...string) {
	row := make([]cell, len(t.aligns))
	for i, text := range texts {
		row[i].text = text
	}
	t.add(row...)
}

// split returns tables that fit a width, as far as they can. Each repeats the first columns.
func (t *table) split(repeated, width int) (parts []*table) {
	widths := make([]int, len(t.aligns))
	for _, row := range t.rows {
		for i, c := range row {
			widths[i] = max(widths[i], columns(c.text)+2)
		}
	}
	for to := repeated; to < len(widths); {
		from := to
		room := width + 2 - widths[from]
		for _, w := range widths[:repeated] {
			room -= w
		}
		for to = from + 1; to < len(widths) && widths[to] <= room; to++ {
			room -= widths[to]
		}
		part := &table{aligns: t.aligns[:repeated] + t.aligns[from:to]}
		for _, row := range t.rows {
			part.add(slices.Concat(row[:repeated], row[from:to])...)
		}
		parts = append(parts, part)
	}
	return parts
}

func groups(r *stats.Tournament) (most int) {
	for _, e := range r.Engines {
		if e.Rated != nil {
			most = max(most, e.RatingGroup)
		}
	}
	return most
}

// standings has its columns in the order in which a narrow terminal keeps them.
func standings(r *stats.Tournament) *table {
	list := newTable("rlrrrrrrrrl", "#", "Engine", "Group", "Rating", "Error", "Points", "Games", "Score", "Without luck", "LOS next", "Results")
	several := groups(r) > 1
	for place, i := range r.Ranking() {
		e, group, adjusted, los := &r.Engines[i], "", "", ""
		if e.Rated == nil {
			list.addTexts(strconv.Itoa(place+1), e.Name, "", "", "", "0", "0")
			continue
		}
		if several {
			group = strconv.Itoa(e.RatingGroup)
		}
		if e.Adjusted != nil {
			adjusted = percent(e.AdjustedScore)
		}
		if e.LOSNext != nil {
			los = percent(*e.LOSNext)
		}
		list.addTexts(strconv.Itoa(place+1), e.Name, group, rating(r, e.Rating), margin(r, e), fmt.Sprintf("%.1f", e.Points()), strconv.Itoa(e.Games),
			percent(e.Score), adjusted, los, record(e.Wins, e.Draws, e.Losses))
	}
	return list.withoutEmptyColumns()
}

func (t *table) withoutEmptyColumns() *table {
	for i := len(t.aligns) - 1; i >= 0; i-- {
		if !slices.ContainsFunc(t.rows[1:], func(row []cell) bool { return row[i].text != "" }) {
			t.aligns = t.aligns[:i] + t.aligns[i+1:]
			for j, row := range t.rows {
				t.rows[j] = slices.Delete(row, i, i+1)
			}
		}
	}
	return t
}

func luckWords(r *stats.Tournament) string {
	if r.Adjusted == nil {
		return "as played"
	}
	return "without luck"
}

func ratingNotes(r *stats.Tournament) []string {
	notes := []string{fmt.Sprintf("Ratings are Elo %s, with %s at %g. Errors are for 95%%.", luckWords(r), cmp.Or(r.Anchor, "the average"), r.AnchorRating)}
	if n := groups(r); n > 1 {
		notes = append(notes, fmt.Sprintf("No games connect the %d groups, so their ratings cannot be compared. From group 2 on, each has its average at 0.", n))
	}
	return notes
}

// crosstables has the points of each row against each column, and with a judge its score without luck.
func crosstables(r *stats.Tournament) (sheets []*table) {
	ranking := r.Ranking()
	add := func(title string, figure func(*stats.Standing) string) {
		headings := []string{"#", title}
		for place := range ranking {
			headings = append(headings, strconv.Itoa(place+1))
		}
		sheet := newTable("rl"+strings.Repeat("r", len(ranking)), headings...)
		for place, i := range ranking {
			row := []string{strconv.Itoa(place + 1), shorten(r.Engines[i].Name, longestLabel)}
			for _, opponent := range ranking {
				text := "."
				if s := r.Crosstable[i][opponent]; s != nil {
					text = figure(s)
				}
				row = append(row, text)
			}
			sheet.addTexts(row...)
		}
		sheets = append(sheets, sheet)
	}
	add("Points against", func(s *stats.Standing) string { return fmt.Sprintf("%.1f/%d", s.Points(), s.Games) })
	if r.Adjusted != nil {
		add("Elo without luck", func(s *stats.Standing) string { return elo(s.AdjustedElo, s.AdjustedEloError) })
	}
	return sheets
}

func byVariant(r *stats.Tournament) *table {
	list := newTable("lrrrrrrrrrrr", r.Engines[0].Name+" in", "Games", "Wins", "Draws", "Losses", "Score", "Elo", "Without luck", "Variance ÷", "As White", "As Black", "Median turns")
	for _, v := range r.Variants {
		var adjusted, factor string
		if v.Games == 0 {
			continue
		} else if v.Adjusted != nil {
			adjusted, factor = elo(v.AdjustedElo, v.AdjustedEloError), fmt.Sprintf("%.1f", v.VarianceFactor)
		}
		list.addTexts(v.Name, strconv.Itoa(v.Games), strconv.Itoa(v.Wins), strconv.Itoa(v.Draws), strconv.Itoa(v.Losses), percent(v.Score), elo(v.Elo, v.EloError),
			adjusted, factor, percent(v.AsWhite.Score), percent(v.AsBlack.Score), fmt.Sprint(v.Turns.Median))
	}
	return list.withoutEmptyColumns()
}

func matchNotes(r *stats.Tournament) []string {
	const mostKinds = 5 // of an engine's faults
	notes := identicalPairs(r)
	for _, e := range r.Engines {
		if e.Forfeits > 0 {
			notes = append(notes, fmt.Sprintf("%s forfeited %s, %d of them on time", e.Name, count(e.Forfeits, "game", "games"), e.TimeLosses))
		}
		faults := slices.DeleteFunc(slices.Clone(r.Faults), func(f stats.Fault) bool { return f.Engine != e.Name })
		slices.SortStableFunc(faults, func(a, b stats.Fault) int { return b.Games - a.Games })
		for _, f := range faults[:min(len(faults), mostKinds)] {
			notes = append(notes, "  "+faultLine(&f))
		}
	}
	if r.Played < r.Planned && (r.SPRT == nil || r.SPRT.Decision == "") {
		notes = append(notes, fmt.Sprintf("The match is unfinished, with %d of its %d games.", r.Played, r.Planned))
	}
	if len(r.Seeds) > 0 {
		return append(notes, "Seeds "+strings.ReplaceAll(strings.Trim(fmt.Sprint(r.Seeds), "[]"), " ", ", "))
	}
	return append(notes, fmt.Sprint("Seed ", r.Seed))
}

// faultLine names the commonest rolls, since a bot often fails on just one.
func faultLine(f *stats.Fault) string {
	const mostRolls = 6
	rolls := slices.SortedFunc(maps.Keys(f.Rolls), func(a, b string) int { return cmp.Or(f.Rolls[b]-f.Rolls[a], cmp.Compare(a, b)) })
	which := "the roll " + rolls[0]
	if len(rolls) > mostRolls {
		which = fmt.Sprintf("the rolls %s and %d more", strings.Join(rolls[:mostRolls], ", "), len(rolls)-mostRolls)
	} else if len(rolls) > 1 {
		which = "the rolls " + strings.Join(rolls, ", ")
	}
	return fmt.Sprintf("%s with %s, first in game %s: %s", count(f.Games, "game", "games"), which, f.Round, f.Cause)
}

// identicalPairs warns of engines that played alike, as when an option has no effect.
func identicalPairs(r *stats.Tournament) (notes []string) {
	for i, row := range r.Crosstable {
		for opponent, s := range row {
			if opponent < i || s == nil || s.IdenticalPairs == 0 {
				continue
			}
			who := r.Engines[i].Name
			if len(r.Engines) > 2 {
				who += " against " + r.Engines[opponent].Name
			}
			if s.AllIdentical() {
				notes = append(notes, fmt.Sprintf("The two games of every pair of %s were the same game: the engines played alike, and their statistics mean nothing.", who))
			} else {
				notes = append(notes, fmt.Sprintf("In %d of %d pairs of %s, the two games were the same game.", s.IdenticalPairs, s.Games/2, who))
			}
		}
	}
	for _, v := range r.Variants {
		if v.AllIdentical() && !r.AllIdentical() {
			notes = append(notes, fmt.Sprintf("In %s that was so in every pair, and its interval means nothing.", v.Name))
		}
	}
	return notes
}
