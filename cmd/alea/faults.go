package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/search/analysis/report"
)

// faultCount reports the bad items of a file as they come, and fails at its end.
type faultCount struct {
	cmd        *cobra.Command
	path, unit string
	all, bad   int
}

func (c *faultCount) count(fault error) {
	if c.all++; fault != nil {
		c.bad++
		c.cmd.PrintErrf("alea: %s: %s\n", c.path, report.Inert(fault.Error()))
	}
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
