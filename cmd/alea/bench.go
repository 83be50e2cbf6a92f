package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/pkg/profile"
	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// benchPositions are an opening, three middle games and an ending.
var benchPositions = []string{
	"r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4",
	"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
	"r2q1rk1/pp2bppp/2n1pn2/3p4/3P1B2/2NB1N2/PP3PPP/R2Q1RK1 b - - 3 11",
	"2r3k1/1p3pp1/p3b2p/3n4/8/1BP2N1P/PP3PP1/3R2K1 w - - 0 25",
	"8/2p2k2/3p2p1/1P5r/1R3p2/6P1/4PK2/8 b - - 0 40",
}

// benchDepths give each variant a similar share of the time.
var benchDepths = map[movegen.Variant]int{
	movegen.Dice: 5, movegen.Bad3: 4, movegen.Bad2: 2, movegen.Bad2Retract: 2,
	movegen.Paranormal: 3, movegen.Superperm: 4, movegen.Triple: 2,
}

// benchNodes caps each search, so that no position takes most of the time.
const benchNodes = 1_500_000

func newBenchCommand() *cobra.Command {
	var (
		ids             []string
		kind, evaluator string
	)
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Search fixed positions, and print nodes and speed",
		Long: `Search fixed positions, and print nodes and speed for each variant.
The total of nodes is the same on every run and machine: it changes only when play does.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			variants, err := parseVariants(ids)
			if err != nil {
				return err
			}
			weights, err := eval.ParseKind(evaluator)
			if err != nil {
				return err
			}
			if kind != "" {
				mode, ok := map[string]func(*profile.Profile){"cpu": profile.CPUProfile, "mem": profile.MemProfile}[kind]
				if !ok {
					return fmt.Errorf("--profile is cpu or mem, not %q", kind)
				}
				defer profile.Start(mode, profile.ProfilePath("."), profile.NoShutdownHook).Stop()
			}
			return bench(cmd.Context(), cmd.OutOrStdout(), variants, weights)
		},
	}
	cmd.Flags().StringSliceVar(&ids, "variant", []string{"all"}, "the games to search: all, or any of "+variantList())
	cmd.Flags().StringVar(&evaluator, "evaluator", "network", "classical or network")
	cmd.Flags().StringVar(&kind, "profile", "", "write a cpu or mem profile to the current folder")
	return cmd
}

func bench(ctx context.Context, out io.Writer, variants []movegen.Variant, kind eval.Kind) error {
	searcher, err := search.New(search.DefaultHash)
	if err != nil {
		return err
	}
	var total benchResult
	for _, v := range variants {
		searcher.UseWeights(eval.Builtin(v, kind))
		result, err := benchVariant(ctx, searcher, v)
		if err != nil {
			return err
		}
		result.print(out, v.String())
		total.add(result.nodes, result.elapsed)
	}
	total.print(out, "total")
	return nil
}

func benchVariant(ctx context.Context, searcher *search.Searcher, v movegen.Variant) (result benchResult, err error) {
	for _, fen := range benchPositions {
		state, err := movegen.ParseFEN(v, fen)
		if err != nil {
			return result, err
		}
		searcher.Clear()
		report := searcher.Search(ctx, state, search.Limits{Depth: benchDepths[v], Nodes: benchNodes}, nil)
		result.add(report.Nodes, report.Elapsed)
	}
	return result, nil
}

type benchResult struct {
	nodes   uint64
	elapsed time.Duration
}

func (r *benchResult) add(nodes uint64, elapsed time.Duration) {
	r.nodes += nodes
	r.elapsed += elapsed
}

func (r *benchResult) print(out io.Writer, name string) {
	fmt.Fprintf(out, "%-13s %10d nodes %10.0f nps\n", name, r.nodes, float64(r.nodes)/r.elapsed.Seconds())
}
