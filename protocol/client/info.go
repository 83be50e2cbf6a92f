package client

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// info is what an info line says about a choice or a roll.
type info struct {
	rank     int    // among the choices, from 1; 0 for a line about none
	roll     string // the faces, for a line about a roll
	hasScore bool
	score    float64
	depth    int
	nodes    uint64
	steps    []string
}

// remarks gathers the lines that Alea sends before those of a pass.
type remarks struct {
	exact, filtered bool
	games           int // of rollouts
}

func (r *remarks) read(words []string) {
	switch {
	case len(words) < 3 || words[0] != "info" || words[1] != "string":
	case len(words) == 3:
		r.exact, r.filtered = r.exact || words[2] == "exact", r.filtered || words[2] == "filtered"
	case len(words) == 4 && words[2] == "rollouts":
		r.games, _ = strconv.Atoi(words[3])
	}
}

// take returns the remarks on the pass that begins, and forgets them.
func (r *remarks) take() (exact, filtered bool, games int) {
	exact, filtered, games, *r = r.exact, r.filtered, r.games, remarks{}
	return exact, filtered, games
}

// withoutPlainPV undoes the form that a line has under the option Dice, where ev and the steps follow "string".
func withoutPlainPV(words []string) []string {
	at := slices.Index(words, "string")
	if at < 0 || !slices.Contains(words[:at], "score") || len(words) < at+4 || words[at+1] != "ev" || words[at+3] != "line" {
		return words
	}
	end := at
	if pv := slices.Index(words[:at], "pv"); pv >= 0 {
		end = pv
	}
	return slices.Concat(words[:end], words[at+1:])
}

func readInfo(words []string) (i info) {
	switch {
	case words[0] != "info":
		return i
	case len(words) > 3 && words[1] == "string" && words[2] == "roll":
		i.roll, words = words[3], words[4:]
	default:
		i.rank, words = 1, withoutPlainPV(words)
	}
	hasEV := false
	for ; len(words) > 1 && words[0] != "string"; words = words[1:] {
		if words[0] == "pv" || words[0] == "line" {
			i.steps = strings.Split(strings.Join(words[1:], ","), ",")
			break
		}
		n, err := strconv.ParseFloat(words[1], 64)
		if err != nil || math.IsNaN(n) {
			continue
		}
		switch keyword := strings.ToLower(words[0]); {
		case keyword == "multipv":
			i.rank = int(max(0, min(n, math.MaxInt16)))
		case keyword == "depth":
			i.depth = int(max(0, min(n, math.MaxInt16)))
		case keyword == "nodes":
			i.nodes = uint64(max(0, min(n, 1<<62)))
		case keyword == "ev":
			i.hasScore, i.score, hasEV = true, max(0, min(n, 1)), true
		case keyword == "cp" && !hasEV:
			i.hasScore, i.score = true, 1/(1+math.Pow(10, -n/400))
		case keyword == "mate" && !hasEV:
			i.hasScore, i.score = true, max(0, min(n, 1))
		}
	}
	return i
}
