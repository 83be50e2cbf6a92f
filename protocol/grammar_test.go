package protocol

import (
	"regexp"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// What the parsers of Cute Chess, En Croissant (vampirc-uci), Nibbler and PolyGlot all accept.
const (
	uciMove   = `[a-h][1-8][a-h][1-8][nbrq]?`
	uciNumber = `\d{1,12}` // vampirc-uci reads no more digits, and of a depth only three
)

var (
	plainLine = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`id (?:name|author) \S.*`, `uciok`, `readyok`,
		`option name (?P<name>[\w ]+) type (?:button|check default (?:true|false)|spin default \d+ min \d+ max \d+|` +
			`string default \S+|combo default \S+(?: var \S+)+)`,
		`info string (?P<text>\S.*)`,
		`info depth \d{1,3}(?: multipv \d+)? score (?:cp|mate) -?\d{1,4}(?: (?:nodes|nps|time) ` + uciNumber + `)*` +
			`(?: pv(?P<moves>(?: ` + uciMove + `)+))?(?: string (?P<text>\S.*))?`,
		`bestmove (?P<moves>` + uciMove + `(?: ponder ` + uciMove + `)?)`,
		`bestmove \(none\)`,
	}, "|") + `)$`)
	// Cute Chess and python-chess cut an option's name at these.
	optionKeyword = regexp.MustCompile(`\b(name|type|default|min|max|var|value)\b`)
	// PolyGlot looks for keywords even after "string". Nibbler finds a pv or a bound anywhere
	// in a line, and takes a string that begins with a move for Leela's figures.
	misreadText = regexp.MustCompile(`\b(cpuload|curr\w+|depth|hashfull|multipv|nodes|nps|pv|refutation|score|seldepth|string|tbhits|time|\w+bound)\b|^` + uciMove)
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// checkPlain checks that a chess GUI can read some lines, and play their moves from a board.
func checkPlain(t failer, board movegen.State, lines []string) {
	t.Helper()
	for _, line := range lines {
		parts := plainLine.FindStringSubmatch(line)
		if parts == nil {
			t.Fatalf("%q is not plain UCI", line)
		}
		for i, part := range parts {
			switch name := plainLine.SubexpNames()[i]; {
			case name == "name" && optionKeyword.MatchString(part), name == "text" && misreadText.MatchString(part):
				t.Fatalf("a GUI would misread %q", line)
			case name == "moves":
				s := board
				for _, move := range slices.DeleteFunc(strings.Fields(part), func(word string) bool { return word == "ponder" }) {
					if steps, err := s.PlayToken(move); err != nil || steps[1].String() != move {
						t.Fatalf("%q from %s: %s is no legal move: %v", line, board.FEN(), move, err)
					}
					s = playOn(s)
				}
			}
		}
	}
}
