package api

import "github.com/alea-chess/alea/movegen"

// mark is a trace of a step, to draw on the board.
type mark struct {
	// Kind is "move", "retract", "exchange", "cascade" or "ray" along the squares, or "anomaly" or "removed" on them.
	Kind    string   `json:"kind"`
	Squares []string `json:"squares"`
}

func newMark(kind string, squares ...movegen.Square) mark {
	m := mark{Kind: kind}
	for _, sq := range squares {
		m.Squares = append(m.Squares, sq.String())
	}
	return m
}

// effect is a word for what the notation of a step does not show.
func effect(t *movegen.Transition) string {
	switch path := t.Path(); {
	case t.Step.Type() == movegen.Teleport:
		return "teleport"
	case len(path) > 1:
		return "cascade to " + path[len(path)-1].String()
	default:
		return t.Anomaly().String()
	}
}

func marks(t *movegen.Transition) (list []mark) {
	switch st := t.Step; {
	case st.Type() == movegen.Teleport || st.Type() == movegen.Swap:
		list = append(list, newMark("exchange", st.From(), st.To()))
	case st.IsMove():
		list = append(list, newMark("move", st.From(), st.To()))
	case st.Type() == movegen.Shadow:
		list = append(list, newMark("removed", st.To()))
	case st.Type() == movegen.Retract:
		list = append(list, newMark("retract", t.Retracted().To(), t.Retracted().From()))
	case st.Type() == movegen.Roll && t.Changed() != 0:
		list = append(list, mark{"anomaly", squareNames(t.Changed() & t.After.Occupied())})
	}
	if path := t.Path(); len(path) > 1 {
		list = append(list, newMark("cascade", path...))
	}
	if path := t.ShadowPath(); path != nil {
		list = append(list, newMark("ray", path...))
	}
	if squares := t.Restored(); squares != 0 {
		list = append(list, mark{"anomaly", squareNames(squares)})
	}
	return list
}
