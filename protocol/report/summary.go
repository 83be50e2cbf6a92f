package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/alea-chess/alea/search/analysis"
	"github.com/alea-chess/alea/search/analysis/coach"
)

// Brief returns a review in one line.
func (t Terminal) Brief(r *analysis.Review) string {
	return fmt.Sprintf("%s; error rates %s and %s\n", Inert(title(r)), errorRate(&r.White), errorRate(&r.Black))
}

func rate(x float64) string { return fmt.Sprintf("%.2f", 100*x) }

func rateInterval(r coach.Rate) string { return rate(r.Interval[0]) + " to " + rate(r.Interval[1]) }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func summaryTitle(s *coach.Summary) string {
	return fmt.Sprintf("%s: %s, %s", cmp.Or(s.Player, "Both sides"), count(s.Games, "game", "games"), count(s.Decisions, "decision", "decisions"))
}

// headline is one of a summary's main figures.
type headline struct{ Name, Figure, Note string }

func headlines(s *coach.Summary) (lines []headline) {
	if s.Level != nil {
		note := fmt.Sprintf("%d to %d", s.LevelInterval[0], s.LevelInterval[1])
		if s.LevelBorrowed {
			note += "; a house game is measured by the levels of its base"
		}
		lines = append(lines, headline{"error rate", rate(s.ErrorRate), rateInterval(s.Rate)}, headline{"errs like level", fmt.Sprint(*s.Level), note})
	}
	luck := headline{"luck", points(s.Luck), "a game"}
	if s.UnknownRolls > 0 {
		luck.Note += fmt.Sprintf(", without the %s whose roll is not known", count(s.UnknownRolls, "turn", "turns"))
	}
	lines = append(lines, luck)
	if r := s.Result; r != nil {
		lines = append(lines, headline{"score", percent(r.Score), fmt.Sprintf("%d won, %d drawn, %d lost", r.Wins, r.Draws, r.Losses)},
			headline{"without luck", percent(r.WithoutLuck), percent(r.Interval[0]) + " to " + percent(r.Interval[1])})
	}
	return lines
}

// costlyKinds returns the kinds of error that cost anything, the costliest first.
func costlyKinds(s *coach.Summary) []analysis.ErrorKind {
	kinds := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Kinds)), func(kind analysis.ErrorKind) bool { return s.Kinds[kind].Cost == 0 })
	slices.SortStableFunc(kinds, func(a, b analysis.ErrorKind) int { return cmp.Compare(s.Kinds[b].Cost, s.Kinds[a].Cost) })
	return kinds
}

// Summary returns the main figures of many games, and the error rate by kind, by phase and over time.
func (t Terminal) Summary(s *coach.Summary) string {
	bar := func(share float64) cell { return cell{strings.Repeat("█", int(math.Round(20*share))), yellow} }
	figures := &table{aligns: "lrl"}
	for _, line := range headlines(s) {
		figures.add(cell{text: line.Name}, cell{line.Figure, bold}, cell{line.Note, faint})
	}
	parts := []string{t.paint(bold, Inert(summaryTitle(s))) + "\n", t.table(figures)}
	kinds := newTable("lrrrl", "kind", "errors", "error rate", "share", "")
	for _, kind := range costlyKinds(s) {
		total := s.Kinds[kind]
		kinds.add(cell{text: string(kind)}, cell{text: fmt.Sprint(total.Errors)}, cell{text: rate(total.ErrorRate)}, cell{text: percent(total.Share)}, bar(total.Share))
	}
	if len(kinds.rows) > 1 {
		parts = append(parts, t.table(kinds))
	}
	for _, split := range splits(s) {
		list, highest := newTable("lrrll", split.Heading, "decisions", "error rate", "", ""), math.SmallestNonzeroFloat64
		for _, part := range split.Parts {
			highest = max(highest, part.ErrorRate)
		}
		for _, part := range split.Parts {
			list.add(cell{text: part.Name}, cell{text: fmt.Sprint(part.Decisions)}, cell{text: rate(part.ErrorRate)}, cell{rateInterval(part.Rate), faint}, bar(part.ErrorRate/highest))
		}
		parts = append(parts, t.table(list))
	}
	return strings.Join(parts, "\n")
}

type split struct {
	Heading string
	Parts   []coach.Part
}

func splits(s *coach.Summary) []split {
	return slices.DeleteFunc([]split{{"phase", s.Phases}, {"over time", s.Periods}}, func(each split) bool { return len(each.Parts) < 2 })
}
