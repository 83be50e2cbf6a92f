package api

import (
	"github.com/alea-chess/alea/movegen"
)

// fullFrame is a frame with all else that the page shows of it, so that going through a game takes no request.
type fullFrame struct {
	frame
	due
	// The others are about the step that led here.
	Effect string `json:"effect,omitempty"` // a word for what the notation does not show
	Marks  []mark `json:"marks,omitempty"`
	Forced bool   `json:"forced,omitempty"`
}

// replayed has a frame for each step of a line, up to the first that is illegal.
type replayed struct {
	Frames   []fullFrame        `json:"frames"`
	Fault    string             `json:"fault,omitempty"`
	Branches map[int][]replayed `json:"branches,omitempty"`
}

type replayRequest struct {
	gameRequest
	Skip int `json:"skip"` // the steps whose frames the page has
}

func (s *Service) replay(_ *call, r *replayRequest) (any, error) {
	start, err := r.Game.start()
	if err != nil {
		return nil, err
	}
	first := fullFrame{frame: newFrame(&start, []die{}), due: newDue(&start)}
	return struct {
		Rules rules     `json:"rules"`
		Start fullFrame `json:"start"`
		replayed
	}{s.describe(start.Variant()), first, r.Game.replay(start, first.frame, r.Skip)}, nil
}

func (l *line) replay(s movegen.State, last frame, skip int) replayed {
	out := replayed{Frames: []fullFrame{}, Branches: map[int][]replayed{}}
	for i := 0; ; i++ {
		for _, branch := range l.Branches[i] {
			out.Branches[i] = append(out.Branches[i], branch.replay(s, last, 0))
		}
		if i == len(l.Steps) {
			return out
		}
		st, err := l.step(&s, i)
		if err != nil {
			out.Fault = err.Error()
			return out
		}
		t := s.Transition(st)
		s, last = t.After, frameAfter(last, &t)
		if i >= skip {
			out.Frames = append(out.Frames, newFullFrame(last, &t, l.Notes[i+1].Assumed))
		}
	}
}

func newFullFrame(f frame, t *movegen.Transition, isAssumed bool) fullFrame {
	next := fullFrame{frame: f, due: newDue(&t.After), Forced: len(t.Before.AppendSteps(nil)) == 1}
	if isAssumed && t.Step.Type() == movegen.Roll {
		next.hideRoll(t.Before.Side())
		next.Marked = []string{}
	} else {
		next.Effect, next.Marks = effect(t), marks(t)
	}
	return next
}
