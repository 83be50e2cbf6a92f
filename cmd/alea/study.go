package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/search/study"
	studyrun "github.com/alea-chess/alea/tuning/study"
)

type studyFlags struct {
	config          studyrun.Config
	ids             []string
	weights         weightsFlag
	seconds         int
	html            string
	json, overwrite bool
	server          natsFlags
}

const maxStudySeconds = 1_000_000

func newStudyCommand() *cobra.Command {
	var f studyFlags
	cmd := &cobra.Command{
		Use:   "study --variant ID[,ID...] [flags]",
		Short: "Measure games side by side: balance, length, pieces and skill",
		Long: `Play each game against itself, at odds, and against weaker players, and report
how fair and how long it is, how it ends, what its pieces are worth, and how much
skill counts. Each takes a minute, unless --games or --seconds is given.
Ctrl-C prints what has been found.`,
		Example: `  alea study --variant dice,classic --html study.html
  alea study --rules house.toml --variant classic,kitchen --games 5000 --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			designs, err := f.designs(cmd)
			if err != nil {
				return err
			}
			ctx, stop := guardOutputs(cmd, f.html)
			defer stop()
			return explainInterrupt(f.run(ctx, cmd, designs), false)
		},
	}
	c, flags := &f.config, cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&f.ids, "variant", []string{"dice"}, "the `games`: all, or some of "+variantList())
	flags.IntVar(&c.Games, "games", 0, "play this `number` of games between equals, for a result that repeats exactly")
	flags.IntVar(&f.seconds, "seconds", 60, "without --games, play each game for so many `seconds`")
	flags.Uint64Var(&c.Seed, "seed", 1, "the `seed` of the dice")
	flags.IntVar(&c.Depth, "depth", 0, "`turns` that the best player looks ahead (default 2, and 1 where a turn has several moves)")
	f.weights.add(cmd)
	flags.IntVar(&c.Threads, "threads", runtime.GOMAXPROCS(0), "games at a time")
	flags.BoolVar(&f.json, "json", false, "print a line of JSON for each game instead of text")
	flags.StringVar(&f.html, "html", "", "write a page with charts to this `file`")
	flags.BoolVar(&f.overwrite, "overwrite", false, "replace an output file that exists")
	f.server.add(cmd, natsHelp)
	cmd.MarkFlagsMutuallyExclusive("games", "seconds")
	return cmd
}

// designs checks the flags, and gives each game its weights.
func (f *studyFlags) designs(cmd *cobra.Command) (designs []study.Design, err error) {
	if err := cmp.Or(checkRange(cmd, "games", 1, study.MaxTrials), checkRange(cmd, "seconds", 1, maxStudySeconds), checkRange(cmd, "depth", 1, study.MaxDepth)); err != nil {
		return nil, err
	}
	f.config.Time = time.Duration(f.seconds) * time.Second
	variants, err := parseVariants(f.ids)
	switch {
	case err != nil:
		return nil, err
	case len(variants) == 0:
		return nil, errors.New("--variant names no game")
	case f.json && f.html == standardStream:
		return nil, errors.New("--json and --html cannot both go to standard output")
	}
	if err := f.weights.load(variants...); err != nil {
		return nil, err
	}
	f.weights.set.Notify = nil // the report says which weights are borrowed
	for _, v := range variants {
		d := f.config.Design
		d.Weights, d.Trained = f.weights.set.For(v), !f.weights.set.Borrows(v)
		designs = append(designs, d)
	}
	return designs, f.weights.protect(f.html)
}

func (f *studyFlags) run(ctx context.Context, cmd *cobra.Command, designs []study.Design) (err error) {
	var page *outputFile
	if f.html != "" {
		page, err = createOutput(cmd, f.html, f.overwrite)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, page.close()) }()
	}
	conn, hangUp, err := f.server.connect(ctx, newProgress(cmd.ErrOrStderr(), "").note)
	if err != nil {
		return err
	}
	defer hangUp()
	f.config.Cluster = conn
	var results []*study.Result
	for i := 0; i < len(designs) && err == nil; i++ {
		var result *study.Result
		result, err = f.play(ctx, cmd, designs[i])
		if result == nil {
			break
		}
		results = append(results, result)
		if f.json {
			err = errors.Join(err, json.NewEncoder(cmd.OutOrStdout()).Encode(result))
		}
	}
	if len(results) == 0 {
		return err
	}
	return errors.Join(err, f.show(cmd, results, page))
}

func (f *studyFlags) play(ctx context.Context, cmd *cobra.Command, d study.Design) (*study.Result, error) {
	c, bar := f.config, newProgress(cmd.ErrOrStderr(), "games")
	defer bar.finish()
	c.Design = d
	if c.Games == 0 {
		bar.unit = "seconds"
	}
	return studyrun.Run(ctx, c, func(games int, played time.Duration) {
		if v := d.Weights.Variant(); c.Games > 0 {
			bar.update(games, c.Games, v.String())
		} else {
			bar.update(int(min(played, c.Time).Seconds()), int(c.Time.Seconds()), fmt.Sprintf("%d games of %v", games, v))
		}
	})
}

func (f *studyFlags) show(cmd *cobra.Command, results []*study.Result, page *outputFile) (err error) {
	if page != nil {
		page.WriteString(report.StudyPage(results))
		if err := page.keep(); err != nil {
			return err
		}
	}
	if !f.json && f.html != standardStream {
		_, err = io.WriteString(cmd.OutOrStdout(), report.Study(results))
	}
	return err
}
