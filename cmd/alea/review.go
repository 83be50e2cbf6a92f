package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis"
	"github.com/alea-chess/alea/search/analysis/report"
)

type reviewer struct {
	searchFlags
	pgnPath, htmlPath string

	cmd       *cobra.Command
	search    analysis.Engine
	screen    *screen
	annotated *outputFile
	page      *report.Page
}

func newReviewCommand() *cobra.Command {
	r := new(reviewer)
	cmd := &cobra.Command{
		Use:   "review FILE [flags]",
		Short: "Tell the luck from the errors in games",
		Long: fmt.Sprintf(`Give the luck of each roll and the cost of each choice in the games of a PGN file,
or with - of standard input. A game that is wrong is reported, and the others are
still reviewed. Without a limit a search takes %d nodes.`, analysis.ReviewNodes),
		Example: "  alea review game.pgn --html game.html\n  alea review match.pgn --depth 1 --json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			r.cmd, r.screen = cmd, newScreen(cmd.OutOrStdout())
			if r.search, err = r.engine(cmd, search.Limits{Nodes: analysis.ReviewNodes}); err != nil {
				return err
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			return explainInterrupt(r.run(ctx, args[0]), false)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&r.pgnPath, "pgn", "", "write the annotated games to this `file`")
	cmd.Flags().StringVar(&r.htmlPath, "html", "", "write a page with charts and boards to this `file`")
	r.add(cmd)
	return cmd
}

func (r *reviewer) printsFile() bool {
	return r.pgnPath == standardStream || r.htmlPath == standardStream
}

func (r *reviewer) run(ctx context.Context, path string) error {
	if (r.json && r.printsFile()) || (r.pgnPath != "" && r.pgnPath == r.htmlPath) {
		return errors.New("two outputs cannot go to the same place")
	}
	in, err := openInput(r.cmd, path)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	var files []*outputFile
	for i, name := range []string{r.pgnPath, r.htmlPath} {
		if name == "" {
			continue
		}
		if err := refuseSameFile(path, name); err != nil {
			return err
		}
		file, err := createOutput(r.cmd, name, r.overwrite)
		if err != nil {
			return err
		}
		defer file.discard()
		if files = append(files, file); i == 0 {
			r.annotated = file
		} else if r.page, err = report.NewPage(file); err != nil {
			return err
		}
	}

	faults := faultCount{cmd: r.cmd, path: path, unit: "games"}
	err = r.reviewAll(ctx, pgn.NewReader(in, r.variant), &faults)
	// Whatever ended the run, the games that were reviewed are worth keeping.
	if faults.all > faults.bad {
		if r.page != nil {
			err = errors.Join(err, r.page.Close())
		}
		for _, file := range files {
			err = errors.Join(err, file.commit())
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return faults.summary()
}

func (r *reviewer) reviewAll(ctx context.Context, reader *pgn.Reader, faults *faultCount) error {
	for game, fault := range reader.All() {
		if pgn.IsFatal(fault) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), fault)
		}
		var review *analysis.Review
		number := faults.all + 1
		if fault == nil {
			var err error
			review, err = analysis.ReviewGame(ctx, r.search, game, r.limits, func(steps int) {
				r.screen.preview(fmt.Sprintf("game %d: %d%%\n", number, 100*steps/len(game.Entries)))
			})
			if err = errors.Join(err, r.screen.print("")); err != nil {
				return err
			}
		}
		faults.count(fault)
		if err := r.write(number, review, fault); err != nil {
			return err
		}
	}
	return nil
}

// write puts a review, or else the fault, into every output.
func (r *reviewer) write(number int, review *analysis.Review, fault error) (err error) {
	entry := struct {
		Game  int    `json:"game"`
		Error string `json:"error,omitempty"`
		*analysis.Review
	}{Game: number, Review: review}
	if fault != nil {
		entry.Error = fault.Error()
	}
	switch {
	case r.json:
		err = json.NewEncoder(r.cmd.OutOrStdout()).Encode(entry)
	case fault == nil && !r.printsFile():
		err = r.screen.print(fmt.Sprintf("Game %d: %s\n", number, r.screen.Review(review)))
	}
	if r.annotated != nil && fault == nil {
		_, _ = r.annotated.WriteString(report.Annotate(review).String()) // commit reports a failure
	}
	switch {
	case err != nil || r.page == nil:
		return err
	case fault != nil:
		return r.page.AddFault(fault)
	default:
		return r.page.Add(review)
	}
}
