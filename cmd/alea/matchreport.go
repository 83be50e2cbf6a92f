package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/tuning/match"
)

// reportFlags are those that have a use with --report.
var reportFlags = []string{"report", "anchor", "sprt", "variant", "allow-changed", "json", "html", "overwrite", "encoding", "rules"}

// readStored makes one result of some match files.
func (f *matchFlags) readStored(ctx context.Context, cmd *cobra.Command, paths []string) (result match.Result, err error) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && !slices.Contains(reportFlags, flag.Name) {
			err = fmt.Errorf("--report plays nothing, and has no use for --%s", flag.Name)
		}
	})
	tell := func(message string) { cmd.PrintErrln(message) }
	r := match.Report{Anchor: f.config.Anchor, ByName: f.config.AllowChanged, Observer: match.Observer{Forfeit: tell, Note: f.keeping(tell)}}
	if cmd.Flags().Changed("variant") && !slices.ContainsFunc(f.variants, isAll) {
		r.Variants = f.variants
	}
	if err == nil && f.sprt != "" {
		r.SPRT, err = match.ParseSPRT(f.sprt)
	}
	for i := 0; i < len(paths) && err == nil; i++ {
		var file io.ReadCloser
		if file, err = openInput(ctx, cmd, paths[i]); err == nil {
			err = errors.Join(r.Read(paths[i], f.encoding.decode(file)), file.Close())
		}
	}
	if err != nil {
		return result, err
	}
	if result, err = r.Result(); err == nil && r.Damaged > 0 {
		err = fmt.Errorf("the report leaves out %d of the games", r.Damaged)
	}
	return result, err
}

// keeping returns a function that tells a note, and keeps it for the page.
func (f *matchFlags) keeping(tell func(string)) func(string) {
	return func(note string) {
		f.notes = append(f.notes, note)
		tell(note)
	}
}

// show gets a result, and prints whatever there is of it even after an error. The page must be none of the other files.
func (f *matchFlags) show(cmd *cobra.Command, others []string, get func(context.Context) (match.Result, error)) (err error) {
	ctx, stop := guardOutputs(cmd, f.html)
	defer stop()
	var page *outputFile
	switch {
	case f.html == "":
	case f.json && f.html == standardStream:
		return errors.New("--json and --html cannot both go to standard output")
	case f.html != standardStream && slices.ContainsFunc(others, func(other string) bool { return isSamePlace(other, f.html) }):
		return fmt.Errorf("--html %s: that file has another use here; name another", f.html)
	default:
		if page, err = createOutput(cmd, f.html, f.overwrite || (f.config.Resume && isMatchPage(f.html))); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, page.close()) }()
	}
	result, err := get(ctx)
	err = explainInterrupt(err, f.config.PGN != "")
	if result.Engines == nil {
		return err
	}
	if page != nil {
		page.WriteString(report.MatchPage(&result, f.notes))
		err = errors.Join(err, page.keep())
	}
	var failure error
	if f.json {
		failure = json.NewEncoder(cmd.OutOrStdout()).Encode(result)
	} else if f.html != standardStream {
		_, failure = io.WriteString(cmd.OutOrStdout(), report.Match(&result))
	}
	return errors.Join(err, failure)
}

// isMatchPage lets the same command, with --resume, replace the page that it wrote when it was stopped.
func isMatchPage(path string) bool {
	const largest = 64 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return false
	}
	text, _ := os.ReadFile(path)
	return bytes.Contains(text, []byte(report.MatchPageMark))
}
