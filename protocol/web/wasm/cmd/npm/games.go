//go:build js && hosted

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/alea-chess/alea/movegen"
)

// The types here are declared for users in npm/index.d.ts.

type position struct {
	Variant string   `json:"variant"`
	Start   string   `json:"start"`
	Steps   []string `json:"steps"`
}

// game is a position with all that follows from it.
type game struct {
	position
	FEN    string `json:"fen"`
	Side   string `json:"side"`
	Phase  string `json:"phase"`
	Dice   []int  `json:"dice"`
	Result string `json:"result,omitempty"`
	Ending string `json:"ending,omitempty"`
}

type request struct {
	Game    position `json:"game"`
	Options options  `json:"options"`
}

func answer(ctx context.Context, route string, body []byte, send func(any)) (any, error) {
	if route == "variants" {
		return variants(), nil
	}
	var r request
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields() // a misspelt limit would otherwise be none
	err := decoder.Decode(&r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s cannot be this: %.60s", wrong.Field, wrong.Value)
	} else if err != nil {
		return nil, err
	}
	v, err := movegen.ParseVariant(cmp.Or(r.Game.Variant, movegen.Dice.String()))
	if err != nil {
		return nil, err
	}
	p, err := r.Game.parse(v)
	if err != nil {
		return nil, err
	}
	switch state := p.State(); route {
	case "play":
		return newGame(p), nil
	case "roll":
		if state.Phase() != movegen.Rolling {
			return nil, notDue(&state)
		}
		return newGame(p.Then(state.RandomStep(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))))), nil
	case "legalSteps":
		return tokens(state.AppendSteps(nil)), nil
	case "choose":
		return choose(ctx, state, &r.Options)
	case "analyse":
		return analyse(ctx, p, &r.Options, send)
	default:
		return nil, fmt.Errorf("there is no call %q", route)
	}
}

func variants() (list []map[string]string) {
	for _, v := range movegen.Variants() {
		list = append(list, map[string]string{"id": v.String(), "name": v.Name(), "rules": v.Describe()})
	}
	return list
}

func notDue(s *movegen.State) error {
	return errors.New([...]string{movegen.Rolling: "a roll is due", movegen.Acting: "an action is due", movegen.Over: "the game is over"}[s.Phase()])
}

func (given *position) parse(v movegen.Variant) (p movegen.Position, err error) {
	p.Start = movegen.Start(v)
	if given.Start != "" {
		p.Start, err = movegen.ParseFEN(v, given.Start)
		if err != nil {
			return p, err
		}
	}
	state := p.Start
	for i, token := range given.Steps {
		steps, err := state.PlayToken(token)
		if err != nil {
			return p, fmt.Errorf("step %d: %w", i+1, err)
		}
		p.Steps = append(p.Steps, steps...)
	}
	return p, nil
}

func newGame(p movegen.Position) game {
	s := p.State()
	g := game{
		position: position{s.Variant().Spec(), p.Start.FEN(), tokens(p.Steps)},
		FEN:      s.FEN(), Side: s.Side().String(), Phase: [...]string{"roll", "act", "over"}[s.Phase()], Dice: append([]int{}, s.Hand()...),
	}
	if s.Phase() == movegen.Over {
		g.Result, g.Ending = s.Result().String(), s.Ending().String()
	}
	return g
}

func tokens(steps []movegen.Step) []string {
	list := make([]string, len(steps))
	for i, st := range steps {
		list[i] = st.String()
	}
	return list
}
