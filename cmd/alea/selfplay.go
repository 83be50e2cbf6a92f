package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/tuning/selfplay"
)

func newSelfplayCommand() *cobra.Command {
	var (
		c       selfplay.Config
		id      string
		weights weightsFlag
		server  natsFlags
	)
	cmd := &cobra.Command{
		Use:     "selfplay --out FILE [flags]",
		Short:   "Play fast games as data for training",
		Example: "  alea selfplay --variant bad3 --positions 1000000 --seed 7 --out bad3.games",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			v, err := movegen.ParseVariant(id)
			if err != nil {
				return err
			}
			if c.Weights, err = weights.of(v); err != nil {
				return err
			}
			if cmd.Flags().Changed("games") && !cmd.Flags().Changed("positions") {
				c.Positions = 0
			}
			return runSelfplay(cmd, c, &server)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.Path, "out", "", "the new `file` for the games")
	flags.StringVar(&id, "variant", "dice", "the `game`: one of "+variantList())
	flags.IntVar(&c.Positions, "positions", 1_000_000, "stop at this many positions")
	flags.IntVar(&c.Games, "games", 0, "stop at this many games instead")
	flags.IntVar(&c.Depth, "depth", 1, "`turns` to look ahead")
	weights.add(cmd)
	flags.Uint64Var(&c.Seed, "seed", 1, "the seed of the dice and the openings")
	flags.IntVar(&c.Threads, "threads", runtime.GOMAXPROCS(0), "games at a time")
	flags.BoolVar(&c.Resume, "resume", false, "go on with the games in the file")
	server.add(cmd, natsHelp)
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}

func runSelfplay(cmd *cobra.Command, c selfplay.Config, server *natsFlags) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	bar := newProgress(cmd.ErrOrStderr(), "positions")
	if c.Positions == 0 {
		bar.unit = "games"
	}
	conn, hangUp, err := server.connect(ctx, bar.note)
	if err != nil {
		return err
	}
	defer hangUp()
	c.Cluster = conn
	totals, err := selfplay.Run(ctx, c, func(t selfplay.Totals) {
		if c.Positions == 0 {
			bar.update(t.Games, c.Games, fmt.Sprint(t.Positions, " positions"))
		} else {
			bar.update(min(t.Positions, c.Positions), c.Positions, fmt.Sprint(t.Games, " games"))
		}
	})
	bar.finish()
	if err != nil {
		return explainInterrupt(err, true)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s holds %d games with %d positions\n", c.Path, totals.Games, totals.Positions)
	return err
}
