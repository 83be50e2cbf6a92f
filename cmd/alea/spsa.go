package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/protocol"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/tuning/spsa"
)

func newSPSACommand() *cobra.Command {
	var (
		f          matchFlags
		c          spsa.Config
		parameters []string
	)
	help := `Tune numeric options of an engine by playing slightly changed settings against each other.
Each iteration is a short match, with the luck taken off. The result is printed as
flags, also after Ctrl-C, so that another run can go on from it.

Alea's own constants are tuned by their name alone:`
	for _, constant := range search.Constants() {
		help += fmt.Sprintf("\n  %-13s %d, from %d to %d", constant.Name, constant.Default, constant.Min, constant.Max)
	}
	cmd := &cobra.Command{
		Use:     "spsa --engine SETTINGS --param NAME[=START,MIN,MAX]... [flags]",
		Short:   "Tune the search's constants by matches",
		Long:    help,
		Example: "  alea spsa --engine 'cmd=alea option.Search=mcts' --param Exploration --param PriorWidth --nodes 20000",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.complete(cmd); err != nil {
				return err
			}
			for _, text := range parameters {
				p, err := parseParameter(text)
				if err != nil {
					return err
				}
				c.Parameters = append(c.Parameters, p)
			}
			c.Match, c.Seed = f.config, f.seed
			return f.log.keep(cmd, c.Match.Engines, []string{f.openings}, func() error { return runSPSA(cmd, c) })
		},
	}
	cmd.Flags().StringArrayVar(&parameters, "param", nil, "an `option` to tune")
	cmd.Flags().IntVar(&c.Iterations, "iterations", 200, "how many matches to play")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the seed of the perturbations and the dice")
	f.addPlayFlags(cmd, 16, "games for each variant in an iteration")
	return cmd
}

func parseParameter(text string) (spsa.Parameter, error) {
	for _, c := range search.Constants() {
		if strings.EqualFold(text, c.Name) {
			return spsa.Parameter{Name: c.Name, Value: float64(c.Default), Min: float64(c.Min), Max: float64(c.Max)}, nil
		}
	}
	return spsa.ParseParameter(text)
}

func runSPSA(cmd *cobra.Command, c spsa.Config) error {
	if err := os.Setenv(protocol.TuningVariable, "1"); err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	bar, reached := newProgress(cmd.ErrOrStderr(), "iterations"), 0
	c.Note = bar.note
	tuned, err := spsa.Run(ctx, c, func(done int, now []spsa.Parameter) {
		reached = done
		bar.update(done, c.Iterations, strings.Trim(fmt.Sprint(now), "[]"))
	})
	bar.finish()
	for i := 0; i < len(tuned) && reached > 0; i++ {
		_, printErr := fmt.Fprintf(cmd.OutOrStdout(), "--param '%v'\n", tuned[i])
		err = errors.Join(err, printErr)
	}
	return explainInterrupt(err, false)
}
