package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
)

// weightsFlag is --weights of a command that searches. With the files of --rules, it decides each game's weights.
type weightsFlag struct {
	cmd   *cobra.Command
	names []string

	// set has the weights of the games met so far, and says on standard error which of them borrow theirs.
	set *engine.Weights
	met map[movegen.Variant]bool
}

func (f *weightsFlag) add(cmd *cobra.Command) {
	f.cmd, f.met = cmd, map[movegen.Variant]bool{}
	f.set = &engine.Weights{Notify: func(text string) { cmd.PrintErrln("alea:", text) }}
	cmd.Flags().StringArrayVar(&f.names, "weights", nil,
		"a weights `file` for the game that it was learned for, or the built-in classical or network; may be repeated (default: those that the rules file names)")
}

func (f *weightsFlag) sources() engine.Sources {
	return engine.Sources{Flag: f.names, Rules: rulesFiles(f.cmd)}
}

// load reads the weights of some games. Each value of the flag must fit one of them.
func (f *weightsFlag) load(games ...movegen.Variant) error { return f.sources().Load(f.set, games) }

// of returns a game's weights, for a command that learns of its games as it reads them.
func (f *weightsFlag) of(v movegen.Variant) (*eval.Weights, error) {
	if !f.met[v] {
		if err := f.sources().LoadOne(f.set, v); err != nil {
			return nil, err
		}
		f.met[v] = true
	}
	return f.set.For(v), nil
}

// protect refuses outputs that would replace a file of the flag.
func (f *weightsFlag) protect(outputs ...string) (err error) {
	for _, name := range f.names {
		for _, output := range outputs {
			err = errors.Join(err, refuseSameFile(name, output))
		}
	}
	return err
}
