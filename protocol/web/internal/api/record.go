package api

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// The limits on a game.
const (
	maxSteps       = 10_000 // in a line from the start
	maxStepsInTree = 50_000
	maxNesting     = 200
)

// record is a game as the page holds it.
type record struct {
	Variant string      `json:"variant"` // an id or a Spec
	FEN     string      `json:"fen"`     // empty for the start
	Tags    [][2]string `json:"tags"`
	// Result is one that the board did not bring, or empty.
	Result string `json:"result"`
	line
}

// line is steps in a row. The keys of its maps count the steps that come before.
type line struct {
	Steps    []string       `json:"steps"`
	Comments map[int]string `json:"comments"`
	Notes    map[int]notes  `json:"notes,omitempty"`
	// Branches are other ways to go on, also after the last step.
	Branches map[int][]line `json:"branches,omitempty"`
}

type notes struct {
	Glyphs  []int    `json:"glyphs,omitempty"`
	Score   *float64 `json:"ev,omitempty"`
	Depth   int      `json:"depth,omitempty"`
	Time    float64  `json:"emt,omitempty"`
	Clock   *clocks  `json:"clock,omitempty"`
	Assumed bool     `json:"assumed,omitempty"` // a roll that the scoresheet did not give
	// After, on a variation's first step, is the part of the comment before the variation that stands after it.
	After string `json:"after,omitempty"`
}

type gameRequest struct {
	Game record `json:"game"`
}

// checkSize refuses a line that is beyond the limits, and returns the steps in its tree.
func (l *line) checkSize(stepsBefore, nesting int) (int, error) {
	switch {
	case stepsBefore+len(l.Steps) > maxSteps:
		return 0, fmt.Errorf("a game may have %d steps at most", maxSteps)
	case nesting > maxNesting:
		return 0, fmt.Errorf("variations may nest %d deep at most", maxNesting)
	}
	total := len(l.Steps)
	for count, branches := range l.Branches {
		for i := range branches {
			steps, err := branches[i].checkSize(stepsBefore+min(max(count, 0), len(l.Steps)), nesting+1)
			if err != nil {
				return 0, err
			}
			total += steps
		}
	}
	if total > maxStepsInTree {
		return 0, fmt.Errorf("a game may have %d steps at most, with its variations", maxStepsInTree)
	}
	return total, nil
}

func (r *record) start() (movegen.State, error) {
	v, err := ParseVariant(r.Variant)
	if err == nil {
		_, err = r.checkSize(0, 0)
	}
	switch {
	case err != nil:
		return movegen.State{}, err
	case r.FEN == "":
		return movegen.Start(v), nil
	default:
		start, err := movegen.ParseFEN(v, r.FEN)
		return start, badFEN.Mark(err)
	}
}

// salvage returns the game with each line up to its first illegal step. Fault is about one of those.
func (r *record) salvage(start movegen.State) (g *pgn.Game, fault error) {
	g = &pgn.Game{Start: start, Comment: r.Comments[0]}
	g.Entries, fault = r.entries(start)
	r.writeClocks(g)
	for _, tag := range r.Tags {
		g.Tags = append(g.Tags, pgn.Tag{Name: tag[0], Value: tag[1]})
	}
	end := g.Position(len(g.Entries)).State()
	g.Result = end.Result()
	if g.Result == movegen.Unfinished && len(g.Entries) >= len(r.Steps) {
		g.Result = pgn.ParseResult(r.Result)
	}
	return g, fault
}

func (r *record) game() (*pgn.Game, error) {
	start, err := r.start()
	if err != nil {
		return nil, err
	}
	return r.salvage(start)
}

// mainLine is game without the variations.
func (r *record) mainLine() (*pgn.Game, error) {
	bare := *r
	bare.Branches = nil
	return bare.game()
}

func (l *line) step(s *movegen.State, i int) (movegen.Step, error) {
	st, err := s.ParseStep(l.Steps[i])
	if err != nil {
		return 0, stepError(i, err)
	}
	return st, nil
}

func (l *line) entries(s movegen.State) (entries []pgn.Entry, fault error) {
	for i := 0; ; i++ {
		variations, branchFault := variationsOf(l.Branches[i], s)
		fault = cmp.Or(fault, branchFault)
		if i == len(l.Steps) {
			return goOn(entries, variations), fault
		}
		st, err := l.step(&s, i)
		if err != nil {
			return goOn(entries, variations), err
		}
		entry := l.Notes[i+1].entry(st, l.Comments[i+1])
		entry.Variations = variations
		entries = append(entries, entry)
		s.Play(st)
	}
}

func variationsOf(branches []line, s movegen.State) (variations []pgn.Variation, fault error) {
	for i := range branches {
		entries, err := branches[i].entries(s)
		fault = cmp.Or(fault, err)
		if len(entries) > 0 {
			variations = append(variations, pgn.Variation{Comment: branches[i].Comments[0], Entries: entries, After: branches[i].Notes[1].After})
		}
	}
	return variations, fault
}

// goOn adds variations after a line's end. PGN has none there, so they become one that repeats the last step.
func goOn(entries []pgn.Entry, variations []pgn.Variation) []pgn.Entry {
	if len(variations) == 0 {
		return entries
	}
	rest := variations[0].Entries
	rest[0].Variations = append(rest[0].Variations, variations[1:]...)
	if len(entries) == 0 {
		return rest
	}
	last := &entries[len(entries)-1]
	repeated := pgn.Entry{Step: last.Step, RollUnknown: last.RollUnknown, Comment: variations[0].Comment}
	last.Variations = append(last.Variations, pgn.Variation{Entries: append([]pgn.Entry{repeated}, rest...)})
	return entries
}

func (n notes) entry(st movegen.Step, comment string) pgn.Entry {
	entry := pgn.Entry{Step: st, Comment: comment, Glyphs: n.Glyphs, Depth: n.Depth, Time: milliseconds(n.Time), RollUnknown: n.Assumed && st.Type() == movegen.Roll}
	if n.Score != nil {
		entry.HasScore, entry.Score = true, max(0, min(*n.Score, 1))
	}
	return entry
}

func milliseconds(n float64) time.Duration {
	const longest = 1e12
	return time.Duration(max(0, min(n, longest)) * float64(time.Millisecond))
}

func newRecord(g *pgn.Game) *record {
	r := &record{Variant: g.Start.Variant().Spec(), FEN: g.Start.FEN(), Tags: [][2]string{}, line: newLine(pgn.Variation{Comment: g.Comment, Entries: g.Entries})}
	for _, tag := range g.Tags {
		r.Tags = append(r.Tags, [2]string{tag.Name, tag.Value})
	}
	r.readClocks(g)
	end := g.Position(len(g.Entries)).State()
	if g.Result != end.Result() {
		r.Result = g.Result.String()
	}
	return r
}

func newLine(v pgn.Variation) line {
	l := line{Steps: []string{}, Comments: map[int]string{}, Notes: map[int]notes{}, Branches: map[int][]line{}}
	if v.Comment != "" {
		l.Comments[0] = v.Comment
	}
	for i := range v.Entries {
		entry := &v.Entries[i]
		l.Steps = append(l.Steps, entry.Step.String())
		if entry.Comment != "" {
			l.Comments[i+1] = entry.Comment
		}
		n := notes{Glyphs: entry.Glyphs, Depth: entry.Depth, Time: float64(entry.Time.Milliseconds()), Assumed: entry.RollUnknown}
		if entry.HasScore {
			n.Score = &entry.Score
		}
		if i == 0 {
			n.After = v.After
		}
		if n.Glyphs != nil || n.Score != nil || n.Depth > 0 || n.Time > 0 || n.Assumed || n.After != "" {
			l.Notes[i+1] = n
		}
		for _, variation := range entry.Variations {
			l.Branches[i] = append(l.Branches[i], newLine(variation))
		}
	}
	return l
}

func tokens(steps []movegen.Step) []string { return strings.Fields(movegen.Tokens(steps, " ")) }
