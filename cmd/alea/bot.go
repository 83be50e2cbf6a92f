package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"path"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/bot"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/tuning/match"
)

type botFlags struct {
	botAccount
	config                    bot.Config
	accept, clock, engine     string
	weights                   weightsFlag
	limit                     match.Limit
	threads, hash, overheadMS int
}

func newBotCommand() *cobra.Command {
	var f botFlags
	cmd := &cobra.Command{
		Use:   "bot --server URL [flags]",
		Short: "Play triple on a server for bots",
		Long: `Play triple on a server that speaks Fortemate's Bot API. The token comes from
--token-file, or else from ` + tokenVariable + `. Without other flags the bot waits for
challenges. Ctrl-C finishes the games under way, and a second one resigns them.

This has been tested only against a mock that follows the API's documents.`,
		Example: `  alea bot register my-team/alea-1 --server URL --token-file bot.token
  alea bot --server URL --token-file bot.token --ladder --concurrency 2
  alea bot --server URL --challenge house/greedy --games 10 --engine 'python3 bot.py'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.complete(cmd); err != nil {
				return err
			}
			return f.run(cmd)
		},
	}
	c, flags := &f.config, cmd.Flags()
	flags.SortFlags = false
	f.add(cmd, "the `file` that holds the token")
	flags.StringVar(&c.Folder, "pgn", "bot-games", "the `folder` that gets a file for each game")
	flags.IntVar(&c.Concurrency, "concurrency", 1, "games at a time")
	flags.IntVar(&c.Games, "games", 0, "leave after this `number` of games (default: never)")
	flags.BoolVar(&c.Ladder, "ladder", false, "play on the ladder, and leave it at the end")
	flags.StringSliceVar(&c.Challenge, "challenge", nil, "keep challenging these `bots`, each as team/name; the challenger always has White")
	flags.BoolVar(&c.Seek, "seek", false, "keep a seek in the lobby, where people can take it")
	flags.StringVar(&f.clock, "tc", "300+3", "the `clock` of its challenges and seeks, in seconds: 300+3, 180, 10/turn or unlimited")
	flags.BoolVar(&c.Rated, "rated", false, "make its challenges and seeks rated")
	flags.StringVar(&f.accept, "accept", "all", "the `kind` of challenges to accept: all, rated, casual or none")
	flags.StringSliceVar(&c.Filter.From, "from", nil, "accept only these `bots`: team/name, with * for any text")
	flags.StringSliceVar(&c.Filter.Block, "block", nil, "decline these `bots`, written alike")
	flags.IntVar(&c.Filter.MinTime, "min-time", 0, "decline a clock that gives fewer `seconds` for ten turns")
	flags.IntVar(&c.Filter.MaxTime, "max-time", 0, "decline a clock that gives more `seconds` for ten turns")
	flags.Float64Var(&c.DrawBelow, "draw-below", 0.45, "accept a draw when the expected `score` is lower")
	flags.StringVar(&f.engine, "engine", "", "the `command` of another engine, or its settings as in alea match")
	for _, limit := range [][2]string{{"movetime", "`milliseconds`"}, {"nodes", "`nodes`"}, {"depth", "`turns` of depth"}} {
		flags.Func(limit[0], "the most "+limit[1]+" for a search", func(value string) error { return f.limit.Set(limit[0], value) })
	}
	f.weights.add(cmd)
	flags.IntVar(&f.threads, "threads", 1, "the `number` of Alea's threads for each game")
	flags.IntVar(&f.hash, "hash", search.DefaultHash, "Alea's memory for each game, in `MiB`")
	flags.IntVar(&f.overheadMS, "overhead", 3000, "the `milliseconds` kept on the clock for the network and its faults")
	cmd.MarkFlagsMutuallyExclusive("engine", "threads")
	cmd.MarkFlagsMutuallyExclusive("engine", "hash")
	cmd.AddCommand(newRegisterCommand())
	return cmd
}

// complete checks the flags, and fills in what no flag holds as it is.
func (f *botFlags) complete(cmd *cobra.Command) (err error) {
	c := &f.config
	if err := cmp.Or(
		checkRange(cmd, "concurrency", 1, bot.MaxConcurrency), checkRange(cmd, "games", 0, math.MaxInt32), checkRange(cmd, "threads", 1, search.MaxThreads),
		checkRange(cmd, "overhead", 0, 60_000), checkRange(cmd, "min-time", 0, math.MaxInt32), checkRange(cmd, "max-time", 0, math.MaxInt32),
	); err != nil {
		return err
	}
	if !(c.DrawBelow >= 0 && c.DrawBelow <= 1) {
		return fmt.Errorf("--draw-below is an expected score from 0 to 1, not %v", c.DrawBelow)
	}
	c.Overhead = time.Duration(f.overheadMS) * time.Millisecond
	if err := errors.Join(f.completeOffers(), f.completeFilter(), f.completeEngine(), f.weights.load(movegen.Triple)); err != nil {
		return err
	}
	c.Server, err = f.signIn()
	logger := log.New(cmd.ErrOrStderr(), "", log.LstdFlags)
	c.Log = func(line string) { logger.Print(report.Inert(line)) }
	return err
}

func (f *botFlags) completeOffers() (err error) {
	c := &f.config
	c.TimeControl, err = bot.ParseTimeControl(f.clock)
	if err != nil {
		return fmt.Errorf("--tc: %w", err)
	}
	if c.Rated && c.TimeControl.Fischer == nil && c.TimeControl.SuddenDeath == nil {
		return fmt.Errorf("--rated needs a clock like 300+3 or 180: the server does not rate %v", c.TimeControl)
	}
	for i, target := range c.Challenge {
		c.Challenge[i] = strings.ToLower(strings.TrimSpace(target))
		if team, name, _ := strings.Cut(c.Challenge[i], "/"); team == "" || name == "" {
			return fmt.Errorf("--challenge takes team/name, such as house/greedy, not %q", target)
		}
	}
	return nil
}

func (f *botFlags) completeFilter() error {
	filter := &f.config.Filter
	switch kind := strings.ToLower(f.accept); kind {
	case "all", "rated", "casual", "none":
		filter.Rated, filter.Casual = kind == "all" || kind == "rated", kind == "all" || kind == "casual"
	default:
		return fmt.Errorf("--accept is all, rated, casual or none, not %q", f.accept)
	}
	if filter.MaxTime > 0 && filter.MaxTime < filter.MinTime {
		return errors.New("--max-time is below --min-time, which would decline everything")
	}
	for flag, patterns := range map[string][]string{"from": filter.From, "block": filter.Block} {
		for i, pattern := range patterns {
			patterns[i] = strings.TrimSpace(pattern)
			if _, err := path.Match(pattern, ""); err != nil || strings.Count(pattern, "/") != 1 {
				return fmt.Errorf("--%s takes team/name, such as house/greedy or house/*, not %q", flag, pattern)
			}
		}
	}
	return nil
}

var engineSettings = regexp.MustCompile(`(?i)(^|\s)["']?cmd=`)

func (f *botFlags) completeEngine() (err error) {
	c, player := &f.config, match.Engine{Command: client.ParseCommand("", f.engine)}
	if engineSettings.MatchString(f.engine) {
		player, err = match.ParseEngine(f.engine)
	}
	switch {
	case err != nil:
		return fmt.Errorf("--engine: %w", err)
	case player.Limit.Base != 0:
		return errors.New("--engine: the clock is the server's, so leave out tc")
	case strings.HasPrefix(player.Command.Path, "builtin:"):
		return fmt.Errorf("--engine: %s plays only in alea match", player.Command.Path)
	case player.Limit == match.Limit{}:
		player.Limit = f.limit
	}
	c.Limits = search.Limits{Depth: player.Limit.Depth, Nodes: player.Limit.Nodes, MoveTime: player.Limit.MoveTime}
	c.Engines = engine.Config{Start: player.Command.Starter(), Options: player.Options, Weights: f.weights.set}
	if f.engine == "" {
		c.Engines.Start, c.Engines.Options = engine.StartLocal(version), []engine.Option{
			{Name: "Hash", Value: strconv.Itoa(f.hash)}, {Name: "Threads", Value: strconv.Itoa(f.threads)},
			{Name: "Move Overhead", Value: "0"}, // the bot keeps its own
		}
	}
	return nil
}

func (f *botFlags) run(cmd *cobra.Command) error {
	b := bot.New(f.config)
	// Or a move would wait behind the searches of the other games.
	if busy := f.config.Concurrency * f.threads; f.engine == "" && busy >= runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(busy + 2)
	}
	// Neither a lost terminal nor a log whose reader has gone, as tee does at Ctrl-C, must cost the games.
	terminal, release := catchHangups(cmd.Context())
	defer release()
	defer context.AfterFunc(terminal, b.Finish)()
	var resigned atomic.Bool
	defer onInterrupts(func() {
		f.config.Log("finishing the games under way; Ctrl-C again resigns them")
		b.Finish()
	}, func() {
		f.config.Log("resigning")
		resigned.Store(true)
		b.Resign()
	})()
	err := b.Run(cmd.Context())
	if err == nil && resigned.Load() {
		return errInterrupted
	}
	return err
}
