package match

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/search/stats"
)

// lineBreak stands for one in a tag, which is a single line.
const lineBreak = "␤"

// forfeit is a game that was lost by a fault.
type forfeit struct {
	stats.Fault
	seat int // the loser's, in its pair
	side movegen.Color
	roll string
}

// forfeitIn reads one of a pair's two games. The position is the start of the last turn with the
// steps since, for a FEN alone lacks the roll.
func forfeitIn(g *pgn.Game, game int) *forfeit {
	s, turn := g.Start, movegen.Position{Start: g.Start}
	var rolls []string
	for _, entry := range g.Entries {
		if s.FirstRollDue() {
			turn, rolls = movegen.Position{Start: s}, nil
		}
		if entry.Step.Type() == movegen.Roll {
			rolls = append(rolls, pgn.Faces(entry.Step))
		}
		turn.Steps = append(turn.Steps, entry.Step)
		s.Play(entry.Step)
	}
	lines := strings.Split(report.Inert(g.Tag(stderrTag)), lineBreak)
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return &forfeit{seat: game ^ int(s.Side()), side: s.Side(), roll: strings.Join(rolls, " then "), Fault: stats.Fault{
		Termination: terminationOf(g), Round: plainText(g.Tag("Round")), Variant: s.Variant().String(), Position: turn.String(),
		Cause: strings.TrimPrefix(plainText(g.Tag(reasonTag)), s.Side().String()+" loses: "), Stderr: strings.Join(lines, "\n"),
	}}
}

var (
	// tracebackStart finds where Python, Go, Java and Rust begin one. What an engine has logged before it differs from game to game.
	tracebackStart = regexp.MustCompile(`Traceback \(most recent call|(?m:^)(panic: |fatal error: |Exception in thread |thread '.*' .*panicked)`)
	// accidents differ between the runs of one crash: addresses, and the numbers of threads and processes.
	accidents = regexp.MustCompile(`0x[[:xdigit:]]+\??|goroutine \d+|==\d+==|' \(\d+\) panicked`)
	quoted    = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// traceback returns what two texts of standard error share if they tell of the same crash.
func traceback(stderr string) string {
	if at := tracebackStart.FindStringIndex(stderr); at != nil {
		stderr = stderr[at[0]:]
	}
	return accidents.ReplaceAllString(stderr, "")
}

// faultKind is the games that an engine has lost in the same way.
type faultKind struct {
	stats.Fault
	cause, traceback string // as they are compared
	message          string // about the first
}

// faultList keeps the first mostFaultKinds. Others are told, and count only as forfeits.
type faultList []*faultKind

const mostFaultKinds = 100

// add returns a message about the game, with its standard error unless that has been told.
func (l *faultList) add(f *forfeit, engine, opponent string) string {
	kind := &faultKind{Fault: f.Fault, cause: quoted.ReplaceAllString(f.Cause, ""), traceback: traceback(f.Stderr)}
	kind.Engine, kind.Rolls = engine, map[string]int{}
	message := fmt.Sprintf("game %s of %s: %q, as %v against %q, loses with the roll %s: %s; position %s",
		f.Round, f.Variant, engine, f.side, opponent, f.roll, f.Cause, f.Position)
	switch told := slices.IndexFunc(*l, func(k *faultKind) bool { return k.traceback == kind.traceback }); {
	case f.Stderr == "":
	case told >= 0:
		message += "; standard error as in game " + (*l)[told].Round
	default:
		message += "; standard error:\n    " + strings.ReplaceAll(f.Stderr, "\n", "\n    ")
	}
	kind.message = message
	if i := slices.IndexFunc(*l, func(k *faultKind) bool {
		return k.Engine == engine && k.cause == kind.cause && k.traceback == kind.traceback
	}); i >= 0 {
		kind = (*l)[i]
	} else if len(*l) < mostFaultKinds {
		*l = append(*l, kind)
	}
	kind.Games++
	kind.Rolls[f.roll]++
	return message
}

// retell repeats the message about the first game of each kind.
func (l faultList) retell(tell func(message string)) {
	for _, kind := range l {
		tell(kind.message)
	}
}

func (l faultList) clone() (faults []stats.Fault) {
	for i, kind := range l {
		faults = append(faults, kind.Fault)
		faults[i].Rolls = maps.Clone(kind.Rolls)
	}
	return faults
}
