package bot

import (
	"maps"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// tree holds the server's legal turns: each move, with what may follow it.
type tree map[string]tree

// turns lists them as the protocol's bestmove does, in order.
func (t tree) turns() []string { return t.appendTurns(nil, "") }

func (t tree) appendTurns(turns []string, begun string) []string {
	for _, move := range slices.Sorted(maps.Keys(t)) {
		switch {
		case strings.ContainsFunc(move, func(r rune) bool { return r <= ' ' }): // which would be a command to an engine
		case len(t[move]) == 0:
			turns = append(turns, begun+move)
		default:
			turns = t[move].appendTurns(turns, begun+move+",")
		}
	}
	return turns
}

// find returns the server's name for a move. A pawn that takes the king has no promotion
// letter there, and in the protocol a queen needs none.
func (t tree) find(move string) (string, bool) {
	for _, name := range [...]string{move, move[:min(len(move), 4)], move + "q"} {
		if _, ok := t[name]; ok {
			return name, true
		}
	}
	return "", false
}

// follow returns as much of an engine's choice as the server allows, and whether that is all of it and a whole turn.
func (t tree) follow(choice string) (moves []string, isWhole bool) {
	for move := range strings.SplitSeq(strings.ToLower(choice), ",") {
		name, ok := t.find(move)
		if !ok {
			return moves, false
		}
		moves, t = append(moves, name), t[name]
	}
	return moves, len(t) == 0
}

// complete returns the first turn that begins with some moves.
func (t tree) complete(moves []string) []string {
	for _, move := range moves {
		t = t[move]
	}
	for len(t) > 0 {
		move := slices.Min(slices.Collect(maps.Keys(t)))
		moves, t = append(moves, move), t[move]
	}
	return moves
}

func (t tree) remove(moves []string) {
	if len(moves) > 1 {
		t[moves[0]].remove(moves[1:])
	}
	if len(t[moves[0]]) == 0 {
		delete(t, moves[0])
	}
}

// shared returns the shortest beginnings that cover just those of our turns which the
// server allows, and whether it allows them all.
func (t tree) shared(s movegen.State, begun movegen.Turn) (beginnings []movegen.Turn, isAll bool) {
	isAll = true
	for _, action := range s.AppendSteps(nil) {
		name, ok := t.find(action.String())
		if !ok {
			isAll = false
			continue
		}
		next, longer := s, append(slices.Clip(begun), action)
		next.Play(action)
		if next.IsToAct(s.Side()) && len(t[name]) > 0 {
			below, isAllBelow := t[name].shared(next, longer)
			if !isAllBelow {
				beginnings, isAll = append(beginnings, below...), false
				continue
			}
		}
		beginnings = append(beginnings, longer)
	}
	return beginnings, isAll
}

// foreignWin returns a turn that takes the king by the server's rules, if none does by ours. No engine with our rules would find it.
func foreignWin(s *movegen.State, turns []string) (moves []string) {
	king := s.Pieces(s.Side().Other(), movegen.King).First().String()
	for _, turn := range turns {
		last := turn[strings.LastIndexByte(turn, ',')+1:]
		if len(last) < 4 || last[2:4] != king {
			continue
		}
		if _, _, err := s.ParseTurn(turn); err == nil {
			return nil
		}
		moves = strings.Split(turn, ",")
	}
	return moves
}
