package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/protocol/internal/lines"
	"github.com/alea-chess/alea/search"
)

// request is the arguments of go.
type request struct {
	numbers          map[string]int64
	infinite, ponder bool
	searchMoves      string
	skipped          []string // unknown words
}

const (
	maxPerftDepth = 64
	// maxMilliseconds keeps sums of times far from overflow. It is about 30 years.
	maxMilliseconds = 1e12
)

// leastNumber holds each argument that takes a number, with the least it may be.
var leastNumber = map[string]int64{
	"depth": 0, "horizon": 1, "mate": 1, "nodes": 0, "perft": 0, "movestogo": 0,
	"movetime": anyNumber, "wtime": anyNumber, "btime": anyNumber, "winc": anyNumber, "binc": anyNumber,
}

const anyNumber = -1 << 63

func isGoKeyword(word string) bool {
	_, takesNumber := leastNumber[word]
	return takesNumber || word == "infinite" || word == "ponder" || word == "searchmoves"
}

// parseRequest returns the first fault, and with it a request in which each faulty number is the least there can be.
func parseRequest(arguments string) (r request, fault error) {
	r.numbers = map[string]int64{}
	for rest := strings.ToLower(arguments); rest != ""; {
		var word string
		word, rest = lines.CutWord(rest)
		switch {
		case word == "infinite":
			r.infinite = true
		case word == "ponder":
			r.ponder = true
		case word == "searchmoves":
			all := rest
			for next, after := lines.CutWord(rest); couldBeStep(next); next, after = lines.CutWord(rest) {
				rest = after
			}
			r.searchMoves = all[:len(all)-len(rest)]
		case !isGoKeyword(word):
			r.skipped = append(r.skipped, word)
		default:
			var value string
			value, rest = lines.CutWord(rest)
			n, err := strconv.ParseInt(value, 10, 64)
			if err != nil && !errors.Is(err, strconv.ErrRange) {
				fault = cmp.Or(fault, fmt.Errorf("%s needs a whole number, not %.40q", word, value))
			} else if n < leastNumber[word] {
				fault = cmp.Or(fault, fmt.Errorf("%s must be at least %d, not %d", word, leastNumber[word], n))
			}
			r.numbers[word] = max(n, leastNumber[word])
		}
	}
	if r.numbers["perft"] > maxPerftDepth {
		fault = cmp.Or(fault, fmt.Errorf("perft must be at most %d", maxPerftDepth))
	}
	if r.numbers["horizon"] > search.MaxDepth {
		fault = cmp.Or(fault, fmt.Errorf("horizon must be at most %d", search.MaxDepth))
	}
	return r, fault
}

func (r *request) has(names ...string) bool {
	for _, name := range names {
		if _, ok := r.numbers[name]; ok {
			return true
		}
	}
	return false
}

func (r *request) bounded() bool {
	return r.has("perft") || (!r.infinite && r.has("depth", "horizon", "mate", "nodes", "movetime", "wtime", "btime"))
}

// farDepth takes minutes in a middlegame, though chess GUIs offer twice as much by default.
const farDepth = 8

// tooFar holds for a search that only a depth ends, and one that is out of reach.
func (r *request) tooFar() bool {
	return r.numbers["depth"] >= farDepth && !r.has("nodes", "movetime", "wtime", "btime")
}

// endsSoon reports whether a person will wait for the end of the search.
func (r *request) endsSoon() bool { return r.bounded() && !r.tooFar() }

func (r *request) duration(name string) time.Duration {
	return time.Duration(max(0, min(r.numbers[name], maxMilliseconds))) * time.Millisecond
}

func (r *request) turns(name string) int { return int(max(1, min(r.numbers[name], search.MaxDepth))) }

// limits returns the limits for a state, but for searchmoves. A limit of 0 is the least there can be, not none.
func (r *request) limits(s *movegen.State, with engine.Settings) (limits search.Limits) {
	limits.MultiPV, limits.Handicap, limits.Seed = with.MultiPV, with.Handicap(), with.Seed
	switch {
	case r.has("horizon"):
		limits.Depth, limits.Horizon = r.turns("horizon"), true
	case r.has("depth"):
		limits.Depth = r.turns("depth")
	case r.has("mate"):
		limits.Depth = 2*r.turns("mate") - 1
	}
	if r.has("nodes") {
		limits.Nodes = uint64(max(1, r.numbers["nodes"]))
	}
	if r.has("movetime") && !r.infinite {
		limits.MoveTime = max(1, r.duration("movetime"))
	}
	if r.has("wtime", "btime") && !r.infinite {
		side := s.Side().String()[:1]
		limits.Clock = &search.Clock{
			Remaining: r.duration(side + "time"), Increment: r.duration(side + "inc"),
			TurnsToGo: int(min(r.numbers["movestogo"], 1000)), Overhead: with.Overhead,
		}
	}
	return limits
}

// parseChoices reads choices between spaces, each a whole one or its beginning.
func parseChoices(s *movegen.State, text string) (choices []movegen.Turn, err error) {
	seen := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		choice, _, err := s.ParseTurn(word)
		if err != nil {
			return nil, fmt.Errorf("searchmoves: %w", err)
		}
		if !seen[choice.String()] {
			seen[choice.String()] = true
			choices = append(choices, choice)
		}
	}
	return choices, nil
}
