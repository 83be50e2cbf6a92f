// Prior fits the weights by which rollouts guess the best moves in a game with anomalies. It learns the choices
// of the built-in network in the positions of a file of self-play games, and replaces the weights file:
//
//	go run ./tuning/scripts/prior eval/prior/weights paranormal.games
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"github.com/moby/sys/atomicwriter"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/prior"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/tuning/selfplay"
)

const (
	mostDecisions = 1_500_000
	// One decision in heldOut, from the last games, only measures the fit.
	heldOut = 20
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: prior WEIGHTS GAMES")
	}
	decisions, err := readDecisions(os.Args[2])
	if err != nil {
		log.Fatalf("%s: %v", os.Args[2], err)
	}
	learned := len(decisions) - len(decisions)/heldOut
	weights := fit(decisions[:learned])
	for _, width := range []int{1, 2, 4, 8, 12} {
		fmt.Printf("the likeliest %2d lose %.3f hundredths\n", width, 100*meanLoss(weights, decisions[learned:], width))
	}
	if err := atomicwriter.WriteFile(os.Args[1], weights, 0o644); err != nil {
		log.Fatal(err)
	}
}

// decision is the moves of one state.
type decision struct {
	features []prior.Features
	losses   []float32 // against the best, in expected score
}

func readDecisions(path string) (decisions []decision, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	games, err := selfplay.NewReader(file)
	if err != nil {
		return nil, err
	}
	if games.Header.Variant.Rules().Family != movegen.Anomalies {
		return nil, fmt.Errorf("its game, %v, has no anomalies", games.Header.Variant)
	}
	e, rng := eval.New(eval.Builtin(games.Header.Variant, eval.Network)), rand.New(rand.NewPCG(1, 1))
	for g := new(selfplay.Game); len(decisions) < mostDecisions; {
		if err := games.Read(g); errors.Is(err, io.EOF) && len(decisions) >= heldOut {
			break
		} else if err != nil {
			return nil, err
		}
		for _, s := range g.Positions {
			if d, ok := decisionAfterRoll(e, s, rng); ok {
				decisions = append(decisions, d)
			}
		}
	}
	return decisions, nil
}

// decisionAfterRoll rolls, and resolves the anomaly at random. It leaves out a turn that takes the king or has no move.
func decisionAfterRoll(e *eval.Evaluator, s movegen.State, rng *rand.Rand) (d decision, ok bool) {
	mover := s.Side()
	for s.Play(s.RandomStep(rng)); s.IsToAct(mover) && !s.AppendSteps(nil)[0].IsMove(); {
		s.Play(s.RandomStep(rng))
	}
	if !s.IsToAct(mover) || s.KingAttacked(mover.Other()) {
		return d, false
	}
	moves, best := s.AppendSteps(nil), float32(0)
	d = decision{new(prior.Survey).Features(&s, moves), make([]float32, len(moves))}
	for i, move := range moves {
		next := s.After(move)
		value := eval.ResultValue(next.Result(), mover)
		if next.Phase() != movegen.Over {
			value = -e.Evaluate(&next)
		}
		d.losses[i] = float32(value.Score())
		best = max(best, d.losses[i])
	}
	for i, score := range d.losses {
		d.losses[i] = best - score
	}
	return d, true
}
