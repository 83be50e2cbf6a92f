package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/report"
)

// faultCount reports the bad items of a file as they come, and fails at its end.
type faultCount struct {
	cmd        *cobra.Command
	path, unit string
	all, bad   int
}

func (c *faultCount) count(fault error) {
	c.all++
	if fault != nil {
		c.bad++
		c.cmd.PrintErrf("alea: %s: %s\n", c.path, report.Inert(fault.Error()))
	}
}

// warn reports the doubts about a game that was read all the same, and returns their texts.
func warn(cmd *cobra.Command, path string, g *pgn.Game) (texts []string) {
	for _, warning := range g.Warnings {
		texts = append(texts, warning.Error())
		cmd.PrintErrf("alea: %s: warning: %s\n", path, report.Inert(warning.Error()))
	}
	return texts
}

func (c *faultCount) summary() error {
	switch {
	case c.all == 0:
		return fmt.Errorf("%s holds no %s", c.path, c.unit)
	case c.bad > 0:
		return fmt.Errorf("%s: %d of %d %s were left out", c.path, c.bad, c.all, c.unit)
	default:
		return nil
	}
}
