package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/tuning/match"
)

type matchFlags struct {
	config                           match.Config
	engines, variants                []string
	each, openings, sprt, tournament string
	encoding                         encodingFlag
	book                             match.Book
	weights                          weightsFlag
	log                              logFlag
	limit                            match.Limit
	games, marginMS                  int
	seed                             uint64
	server                           natsFlags
	noJudge, json                    bool
}

const matchHelp = `Play engines against each other, in pairs of games with the same dice and the
colours swapped. The result is also given with the luck of the dice taken off.

An engine is a list of settings:
  cmd=PATH            the program, or builtin:random or builtin:greedy
  name=NAME           its name in the results
  arg=ARG, args=ARGS  its arguments; no shell reads them
  dir=FOLDER          where it runs, and where its program may lie
  option.NAME=VALUE   an option of the protocol
  nodes=, depth=, movetime=, tc=   its own limits, in place of the flags'

The judge and every Alea play with the games' weights, from --weights or the rules
file. An engine with option.EvalFile=FILE has its own, and with option.EvalFile= the built-in ones.`

func newMatchCommand() *cobra.Command {
	var f matchFlags
	cmd := &cobra.Command{
		Use:   "match --engine SETTINGS --engine SETTINGS [flags]",
		Short: "Play engines against each other",
		Long:  matchHelp,
		Example: `  alea match --variant bad2 --engine 'name=new cmd=./alea option.Hash=64' \
      --engine 'name=old cmd=builtin:greedy' --games 2000 --movetime 20 --concurrency 2 --pgn games.pgn`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.complete(cmd); err != nil {
				return err
			}
			if f.log.path != "" && f.server.URL != "" {
				return errors.New("with --nats the engines run on the workers: give --log to alea worker")
			}
			return f.log.keep(cmd, f.config.Engines, append([]string{f.config.PGN, f.openings}, f.weights.names...), func() error { return f.run(cmd) })
		},
	}
	f.addPlayFlags(cmd, 100, "games for each pairing and variant, rounded up to whole pairs; with --sprt, no limit unless given")
	flags := cmd.Flags()
	flags.StringVar(&f.each, "each", "", "`settings` for every engine, before its own")
	flags.StringVar(&f.sprt, "sprt", "", "stop once a test of `ELO0,ELO1[,ALPHA,BETA]` decides")
	flags.StringVar(&f.tournament, "tournament", "roundrobin", "the `kind`: roundrobin, or gauntlet for the first engine against the rest")
	flags.Uint64Var(&f.seed, "seed", 0, "the seed of the dice (default: a random one)")
	flags.BoolVar(&f.noJudge, "no-judge", false, "do not measure luck; the SPRT then runs on the raw results")
	flags.StringVar(&f.config.PGN, "pgn", "", "write the games to this new `file`")
	flags.BoolVar(&f.config.Resume, "resume", false, "go on with the match in the --pgn file")
	flags.BoolVar(&f.config.AllowChanged, "allow-changed", false, "go on even if an engine's program or files have changed")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.server.add(cmd, natsHelp)
	return cmd
}

// addPlayFlags adds the flags that say who plays what, and how.
func (f *matchFlags) addPlayFlags(cmd *cobra.Command, games int, gamesHelp string) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.engines, "engine", nil, "an engine's `settings`")
	flags.StringSliceVar(&f.variants, "variant", []string{"dice"}, "the `games` to play: all, or any of "+variantList())
	f.weights.add(cmd)
	flags.IntVar(&f.games, "games", games, gamesHelp)
	for _, limit := range [][2]string{
		{"nodes", "`nodes` for each search"}, {"depth", "`turns` to look ahead"},
		{"movetime", "`milliseconds` for each search"}, {"tc", "a `clock`: [turns/]seconds[+increment], such as 10+0.1"},
	} {
		flags.Func(limit[0], limit[1], func(value string) error { return f.limit.Set(limit[0], value) })
	}
	flags.StringVar(&f.openings, "openings", "", "a PGN book, or a `file` with a FEN or a list of steps on each line")
	f.encoding.add(cmd)
	flags.IntVar(&f.book.Plies, "plies", 0, "cut each opening after this many turns of both sides together")
	flags.BoolVar(&f.config.ShuffleOpenings, "shuffle", false, "take the openings in an order that follows from the seed")
	flags.IntVar(&f.config.MaxTurns, "max-turns", 1000, "call a game a draw after this many turns of both sides together; 0 for never")
	flags.IntVar(&f.config.Concurrency, "concurrency", 1, "games at a time")
	flags.DurationVar(&f.config.Timeout, "timeout", 0, "how long an engine without a clock may take to answer (default: well above its limit)")
	flags.IntVar(&f.marginMS, "timemargin", 0, "`milliseconds` by which an engine may overstep its clock")
	f.log.add(cmd)
}

// complete fills in the parts of the configuration that no flag holds as they are.
func (f *matchFlags) complete(cmd *cobra.Command) (err error) {
	c := &f.config
	for _, settings := range f.engines {
		engine, err := match.ParseEngine(f.each, settings)
		if err != nil {
			return fmt.Errorf("--engine %q: %w", settings, err)
		}
		if engine.Limit == (match.Limit{}) {
			engine.Limit = f.limit
		}
		c.Engines = append(c.Engines, engine)
	}
	c.Variants, err = f.readVariants(cmd)
	if err != nil {
		return err
	}
	if err := f.loadWeights(); err != nil {
		return err
	}
	if f.games < 1 {
		return fmt.Errorf("--games must be at least 1, not %d", f.games)
	}
	c.Pairs, c.Judge, c.TimeMargin = (f.games-1)/2+1, !f.noJudge, time.Duration(f.marginMS)*time.Millisecond
	if cmd.Flags().Changed("seed") {
		c.Seed = &f.seed
	}
	switch strings.ReplaceAll(strings.ToLower(f.tournament), "-", "") {
	case "gauntlet":
		c.Gauntlet = true
	case "roundrobin", "":
	default:
		return fmt.Errorf("--tournament is roundrobin or gauntlet, not %q", f.tournament)
	}
	if f.sprt != "" {
		c.SPRT, err = match.ParseSPRT(f.sprt)
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("games") {
			c.Pairs = 0
		}
	}
	return f.readOpenings(cmd)
}

func (f *matchFlags) loadWeights() error {
	c := &f.config
	c.Weights = f.weights.set
	if err := f.weights.load(c.Variants...); err != nil {
		return err
	}
	takesWeights := func(e match.Engine) bool {
		return !strings.HasPrefix(e.Command.Path, "builtin:") &&
			!slices.ContainsFunc(e.Options, func(o match.Option) bool { return strings.EqualFold(o.Name, "EvalFile") })
	}
	if !f.noJudge || slices.ContainsFunc(c.Engines, takesWeights) {
		for _, v := range c.Variants {
			c.Weights.NoteBorrowed(v)
		}
	}
	return nil
}

// readVariants lets a resumed match keep its own games, and bring along their rules.
func (f *matchFlags) readVariants(cmd *cobra.Command) ([]movegen.Variant, error) {
	if !f.config.Resume {
		return parseVariants(f.variants)
	}
	var given []string
	if cmd.Flags().Changed("variant") {
		given = f.variants
	}
	ids := match.ResumedVariants(f.config.PGN, given)
	if len(ids) == 0 {
		ids = f.variants
	}
	variants, err := parseVariants(ids)
	movegen.MakeKnown(variants...) // since a line of the openings may name one
	return variants, err
}

func (f *matchFlags) readOpenings(cmd *cobra.Command) error {
	switch {
	case f.book.Plies < 0:
		return fmt.Errorf("--plies cannot be %d", f.book.Plies)
	case f.openings == "" && (f.book.Plies > 0 || f.config.ShuffleOpenings):
		return errors.New("--plies and --shuffle need --openings")
	case f.openings == "":
		return nil
	}
	file, err := os.Open(f.openings)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	f.book.Note = func(message string) { cmd.PrintErrf("%s: %s\n", f.openings, printable(message)) }
	f.config.Openings, err = f.book.Read(f.encoding.decode(file), f.config.Variants)
	if err != nil {
		return fmt.Errorf("%s: %w", f.openings, err)
	}
	return nil
}

func (f *matchFlags) run(cmd *cobra.Command) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	bar := newProgress(cmd.ErrOrStderr(), "games")
	conn, hangUp, err := f.server.connect(ctx, bar.note)
	if err != nil {
		return err
	}
	defer hangUp()
	f.config.Cluster = conn
	result, err := match.Run(ctx, f.config, match.Observer{
		Progress: func(r match.Result) { bar.update(r.Played, r.Planned, standingLine(&r)) },
		Forfeit:  bar.note,
		Note:     bar.note,
	})
	bar.finish()
	err = explainInterrupt(err, f.config.PGN != "")
	switch {
	case result.Engines == nil:
		return err
	case f.json:
		return errors.Join(err, json.NewEncoder(cmd.OutOrStdout()).Encode(result))
	default:
		return errors.Join(err, printResult(cmd.OutOrStdout(), &result))
	}
}
