package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/report"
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
	html                             string
	noJudge, json, report, overwrite bool
	notes                            []string // for the page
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
file. An engine with option.EvalFile=FILE has its own, and with option.EvalFile= the built-in ones.

Three engines or more get one rating list and a crosstable. "alea match --report FILE..."
makes the same of stored matches; there --variant picks the games that count.`

func newMatchCommand() *cobra.Command {
	var f matchFlags
	cmd := &cobra.Command{
		Use:   "match --engine SETTINGS --engine SETTINGS [flags]",
		Short: "Play engines against each other",
		Long:  matchHelp,
		Example: `  alea match --variant bad2 --engine 'name=new cmd=./alea option.Hash=64' \
      --engine 'name=old cmd=builtin:greedy' --games 2000 --movetime 20 --concurrency 2 --pgn games.pgn
  alea match --report monday.pgn tuesday.pgn --anchor old=2000 --html ratings.html`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch {
			case f.report && len(paths) == 0:
				return errors.New("--report needs the PGN files of one match or more")
			case f.report:
				return f.show(cmd, paths, func(ctx context.Context) (match.Result, error) { return f.readStored(ctx, cmd, paths) })
			case len(paths) > 0:
				return fmt.Errorf("%q belongs to no flag: quote an engine's settings, or add --report to read stored matches", paths[0])
			case f.log.path != "" && f.server.URL != "":
				return errors.New("with --nats the engines run on the workers: give --log to alea worker")
			}
			if err := f.complete(cmd); err != nil {
				return err
			}
			files := append([]string{f.config.PGN, f.openings}, f.weights.names...)
			return f.show(cmd, append(files, f.log.path), func(ctx context.Context) (result match.Result, err error) {
				err = f.log.keep(cmd, f.config.Engines, files, func() error {
					result, err = f.play(ctx, cmd)
					return err
				})
				return result, err
			})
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
	flags.BoolVar(&f.config.AllowChanged, "allow-changed", false, "go on even if an engine's program or files have changed; with --report, take engines of one name for one")
	flags.BoolVar(&f.report, "report", false, "play nothing, and make one result of the match files that are named")
	flags.StringVar(&f.config.Anchor, "anchor", "", "fix an engine's rating as `NAME[=RATING]`, or give a rating for the average (default: the average is 0)")
	flags.StringVar(&f.html, "html", "", "write a page with the standings and charts to this `file`")
	flags.BoolVar(&f.overwrite, "overwrite", false, "replace the --html file if it exists")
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
	f.book.Note = func(message string) { cmd.PrintErrf("%s: %s\n", f.openings, report.Inert(message)) }
	f.config.Openings, err = f.book.Read(f.encoding.decode(file), f.config.Variants)
	if err != nil {
		return fmt.Errorf("%s: %w", f.openings, err)
	}
	return nil
}

func (f *matchFlags) play(ctx context.Context, cmd *cobra.Command) (match.Result, error) {
	live := newLiveMatch(cmd.ErrOrStderr(), f.log.path == standardStream)
	conn, hangUp, err := f.server.connect(ctx, live.note)
	if err != nil {
		return match.Result{}, err
	}
	defer hangUp()
	f.config.Cluster = conn
	result, err := match.Run(ctx, f.config, match.Observer{Progress: live.update, Sparing: true, Forfeit: live.note, Note: f.keeping(live.note)})
	live.finish(&result)
	return result, err
}

func isAll(id string) bool { return strings.EqualFold(strings.TrimSpace(id), "all") }
