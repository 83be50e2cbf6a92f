package search

import (
	"context"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// benchPositions are an opening, three middle games and an ending.
var benchPositions = []string{
	"r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4",
	"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
	"r2q1rk1/pp2bppp/2n1pn2/3p4/3P1B2/2NB1N2/PP3PPP/R2Q1RK1 b - - 3 11",
	"2r3k1/1p3pp1/p3b2p/3n4/8/1BP2N1P/PP3PP1/3R2K1 w - - 0 25",
	"8/2p2k2/3p2p1/1P5r/1R3p2/6P1/4PK2/8 b - - 0 40",
}

// benchDepth gives each game a similar share of the time.
func benchDepth(rules movegen.Rules) int {
	switch {
	case rules.Family == movegen.Spending:
		return 2
	case rules.Family == movegen.Anomalies:
		return 3
	case rules.Family == movegen.OneMove && rules.Dice == 1:
		return 5
	default:
		return 4
	}
}

// benchNodes caps each search, so that no position takes most of the time.
const benchNodes = 1_500_000

// Bench searches fixed positions of the weights' variant. The count of nodes is
// the same on every run and machine, and changes only when play does.
func Bench(ctx context.Context, weights *eval.Weights) (nodes uint64, elapsed time.Duration, err error) {
	s, err := New(DefaultHash)
	if err != nil {
		return 0, 0, err
	}
	defer s.table.release()
	s.UseWeights(weights)
	s.UseFutility(true) // as in play
	for _, fen := range benchPositions {
		state, err := movegen.ParseFEN(weights.Variant(), fen)
		if err != nil {
			return 0, 0, err
		}
		s.Clear()
		report := s.Search(ctx, state, Limits{Depth: benchDepth(state.Variant().Rules()), Nodes: benchNodes}, nil)
		nodes, elapsed = nodes+report.Nodes, elapsed+report.Elapsed
	}
	return nodes, elapsed, ctx.Err()
}
