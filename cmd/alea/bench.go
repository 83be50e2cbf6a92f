package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"time"

	"github.com/pkg/profile"
	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
)

func newBenchCommand() *cobra.Command {
	var (
		ids             []string
		kind, evaluator string
		weights         weightsFlag
	)
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Search fixed positions, and print nodes and speed",
		Long: `Search fixed positions, and print nodes and speed for each variant.
The total of nodes is the same on every run and machine: it changes only when play does.
The line "weights" has a checksum of the built-in weights.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			variants, err := parseVariants(ids)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("evaluator") {
				if _, err := eval.ParseKind(evaluator); err != nil {
					return err
				}
				weights.names = []string{evaluator}
			}
			if err := weights.load(variants...); err != nil {
				return err
			}
			if kind != "" {
				mode, ok := map[string]func(*profile.Profile){"cpu": profile.CPUProfile, "mem": profile.MemProfile}[kind]
				if !ok {
					return fmt.Errorf("--profile is cpu or mem, not %q", kind)
				}
				defer profile.Start(mode, profile.ProfilePath("."), profile.NoShutdownHook).Stop()
			}
			return bench(cmd.Context(), cmd.OutOrStdout(), variants, weights.set)
		},
	}
	cmd.Flags().StringSliceVar(&ids, "variant", []string{"all"}, "the games to search: all, or any of "+variantList())
	cmd.Flags().StringVar(&evaluator, "evaluator", "network", "the built-in weights to search with: classical or network")
	cmd.Flags().StringVar(&kind, "profile", "", "write a cpu or mem profile to the current folder")
	weights.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("evaluator", "weights")
	return cmd
}

func bench(ctx context.Context, out io.Writer, variants []movegen.Variant, given *engine.Weights) error {
	var (
		allNodes uint64
		allTime  time.Duration
		weights  = crc32.NewIEEE()
	)
	row := func(name string, nodes uint64, elapsed time.Duration) {
		_, _ = fmt.Fprintf(out, "%-13s %10d nodes %10.0f nps\n", name, nodes, float64(nodes)/elapsed.Seconds())
	}
	for _, v := range variants {
		nodes, elapsed, err := search.Bench(ctx, given.For(v))
		if err != nil {
			return err
		}
		row(v.String(), nodes, elapsed)
		allNodes, allTime = allNodes+nodes, allTime+elapsed
		_, _ = fmt.Fprintln(weights, eval.Builtin(v, eval.Classical).Checksum(), eval.Builtin(v, eval.Network).Checksum())
	}
	_, err := fmt.Fprintf(out, "%-13s   %08x\n", "weights", weights.Sum32())
	row("total", allNodes, allTime)
	return err
}
