package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/search/study"
)

// figure is a measured value. It is absent for a game that has no such thing.
type figure struct {
	value    study.Number
	interval study.Interval
	present  bool
}

// isUnknown reports whether the interval is open at both ends.
func (f figure) isUnknown() bool {
	return math.IsInf(float64(f.interval[0]), -1) && math.IsInf(float64(f.interval[1]), 1)
}

// unit is how figures are written.
type unit struct {
	scale    float64
	decimals int
	suffix   string
}

var (
	inPercent = unit{100, 1, "%"}
	inUnits   = unit{1, 0, ""}
)

func (u unit) number(n study.Number) string {
	if math.IsInf(float64(n), 0) {
		return strings.NewReplacer("+Inf", "∞", "Inf", "∞").Replace(fmt.Sprint(float64(n)))
	}
	shift := math.Pow10(u.decimals)
	return strconv.FormatFloat(math.Round(float64(n)*u.scale*shift)/shift+0, 'f', u.decimals, 64)
}

// wording is a figure in words.
type wording struct{ value, interval string }

func (w wording) String() string { return strings.TrimSpace(w.value + " " + w.interval) }

func (u unit) write(f figure) wording {
	if !f.present {
		return wording{value: "none"}
	}
	if f.isUnknown() {
		return wording{value: "too few games"}
	}
	return wording{u.number(f.value) + u.suffix, fmt.Sprintf("(%s to %s)", u.number(f.interval[0]), u.number(f.interval[1]))}
}

// row has words for each game and, unless it is only a count, a figure.
type row struct {
	label   string
	words   []wording
	figures []figure
}

type section struct {
	title string
	rows  []row
}

// comparison holds all figures of some games.
type comparison struct{ balance, length, endings, choice, pieces, skill, matches section }

func (c *comparison) sections() []section {
	all := []section{c.balance, c.length, c.endings, c.choice, c.pieces, c.skill, c.matches}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.rows) == 0 })
}

type games []*study.Result

// measured returns a row, or none if no game has the figure.
func (all games) measured(label string, u unit, of func(*study.Result) figure) []row {
	r := row{label: label}
	for _, result := range all {
		r.figures = append(r.figures, of(result))
		r.words = append(r.words, u.write(of(result)))
	}
	if !slices.ContainsFunc(r.figures, func(f figure) bool { return f.present }) {
		return nil
	}
	return []row{r}
}

func (all games) counted(label string, of func(*study.Result) string) []row {
	r := row{label: label}
	for _, result := range all {
		r.words = append(r.words, wording{value: of(result)})
	}
	return []row{r}
}

func compare(all games) (c comparison) {
	c.balance = section{"Balance", slices.Concat(
		all.measured("White's score", inPercent, func(r *study.Result) figure { return figure{r.WhiteScore, r.WhiteScoreInterval, true} }),
		all.counted("games", func(r *study.Result) string { return strconv.Itoa(r.Games) }),
		all.counted("White won, drew, lost", func(r *study.Result) string { return fmt.Sprintf("%d, %d, %d", r.WhiteWins, r.Draws, r.BlackWins) }),
	)}
	c.length = all.length()
	c.endings.title = "Endings"
	for _, name := range []string{"king-capture", "checkmate", "stalemate", "fifty-moves", "unfinished"} {
		c.endings.rows = append(c.endings.rows, all.measured(strings.ReplaceAll(name, "-", " "), inPercent, func(r *study.Result) figure {
			share, occurred := r.Endings[name]
			return figure{share, r.EndingsInterval[name], occurred}
		})...)
	}
	c.choice = section{"Turns without a choice", slices.Concat(
		all.measured("passes", inPercent, func(r *study.Result) figure { return figure{r.Passes, r.PassesInterval, true} }),
		all.measured("forced moves", inPercent, func(r *study.Result) figure { return figure{r.Forced, r.ForcedInterval, true} }),
	)}
	c.pieces = all.pieces()
	c.skill = all.skill("Elo of the best play", func(s study.Skill) figure { return figure{s.Elo, s.EloInterval, true} })
	c.matches = all.skill("Games to lead 19 times in 20", func(s study.Skill) figure { return figure{s.GamesNeeded, s.GamesNeededInterval, true} })
	return c
}

func (all games) length() section {
	decided := func(of func(*study.Decided) figure) func(*study.Result) figure {
		return func(r *study.Result) figure {
			if r.Decided == nil {
				return figure{}
			}
			return of(r.Decided)
		}
	}
	return section{"Turns of both players", slices.Concat(
		all.measured("median length", inUnits, func(r *study.Result) figure { return figure{r.Turns.Median, r.Turns.MedianInterval, true} }),
		all.counted("8 games in 10 take", func(r *study.Result) string { return fmt.Sprintf("%d to %d", r.Turns.P10, r.Turns.P90) }),
		all.measured("decided after (median)", inUnits, decided(func(d *study.Decided) figure { return figure{d.Turn, d.TurnInterval, true} })),
		all.measured("played undecided", inPercent, decided(func(d *study.Decided) figure { return figure{d.Share, d.ShareInterval, true} })),
	)}
}

func (all games) pieces() section {
	s := section{title: "Worth of a piece in Elo"}
	for _, piece := range []string{"pawn", "knight", "bishop", "rook", "queen"} {
		s.rows = append(s.rows, all.measured(piece, inUnits, func(r *study.Result) figure {
			i := slices.IndexFunc(r.Pieces, func(w study.Worth) bool { return w.Piece == piece })
			if i < 0 {
				return figure{}
			}
			return figure{r.Pieces[i].Elo, r.Pieces[i].EloInterval, true}
		})...)
	}
	return s
}

// skill relies on all studies meeting the same opponents in the same order.
func (all games) skill(title string, of func(study.Skill) figure) section {
	s := section{title: title}
	for i, met := range slices.MaxFunc(all, func(a, b *study.Result) int { return len(a.Skill) - len(b.Skill) }).Skill {
		s.rows = append(s.rows, all.measured("against "+met.Opponent, inUnits, func(r *study.Result) figure {
			if i >= len(r.Skill) {
				return figure{}
			}
			return of(r.Skill[i])
		})...)
	}
	return s
}
