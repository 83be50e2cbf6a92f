package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/tuning/cluster"
	"github.com/alea-chess/alea/tuning/match"
	"github.com/alea-chess/alea/tuning/selfplay"
	"github.com/alea-chess/alea/tuning/study"
)

const workerHelp = `Play batches of the matches, self-play and studies that others start with --nats, until Ctrl-C.

A worker runs only the engines named here, and takes no command or path from a job.
Give each the name that it has in the match, and any option that is a file. Limits
and other options come from the job, as do the games' weights.
Self-play and studies need no engine.`

func newWorkerCommand() *cobra.Command {
	var (
		server  natsFlags
		engines []string
		slots   int
		log     logFlag
	)
	cmd := &cobra.Command{
		Use:     "worker --nats URL [--engine SETTINGS]... [flags]",
		Short:   "Lend this machine to matches, self-play and studies",
		Long:    workerHelp,
		Example: "  alea worker --nats nats://server:4222 --concurrency 8 --engine 'name=new cmd=./alea' --engine 'name=old cmd=./alea-old'",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			own, err := parseWorkerEngines(engines)
			if err != nil {
				return err
			}
			server.URL = cmp.Or(server.URL, os.Getenv("NATS_URL"))
			if server.URL == "" {
				return errors.New("--nats must name the server, such as nats://localhost:4222")
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			conn, hangUp, err := server.connect(ctx, newProgress(cmd.ErrOrStderr(), "").note)
			if err != nil {
				return err
			}
			defer hangUp()
			return log.keep(cmd, own, nil, func() error {
				return cluster.Work(ctx, conn, slots, map[string]cluster.Handler{match.JobKind: match.Handler(own), selfplay.JobKind: selfplay.Handler, study.JobKind: study.Handler})
			})
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&engines, "engine", nil, "an engine's `settings`, as for alea match")
	flags.IntVar(&slots, "concurrency", 1, "games at a time")
	log.add(cmd)
	server.add(cmd, "take work from the NATS server at this `URL` (default $NATS_URL)")
	return cmd
}

func parseWorkerEngines(list []string) (engines []match.Engine, err error) {
	for _, settings := range list {
		engine, err := match.ParseEngine(settings)
		if err == nil && engine.Limit != (match.Limit{}) {
			err = errors.New("limits come from the job")
		} else if err == nil && (engine.Name == "" || slices.ContainsFunc(engines, func(other match.Engine) bool { return other.Name == engine.Name })) {
			err = errors.New("it needs a name of its own, the one that it has in the match")
		}
		if err != nil {
			return nil, fmt.Errorf("--engine %q: %w", settings, err)
		}
		engines = append(engines, engine)
	}
	return engines, nil
}
