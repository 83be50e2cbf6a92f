package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/moby/sys/atomicwriter"
	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/tuning/filelock"
)

// standardStream names standard input or output in place of a file.
const standardStream = "-"

// openInput opens a file whose reading ends with the context, even while it waits for a pipe.
func openInput(ctx context.Context, cmd *cobra.Command, path string) (io.ReadCloser, error) {
	source := io.NopCloser(cmd.InOrStdin())
	if path != standardStream {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		source = file
	}
	in, feed := io.Pipe()
	context.AfterFunc(ctx, func() { feed.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(feed, source)
		feed.CloseWithError(cmp.Or(err, source.Close()))
	}()
	return in, nil
}

// outputFile gathers text until keep says that it is worth having. The file takes
// its name when it is closed, and only if something was kept and all of that written.
type outputFile struct {
	bytes.Buffer
	path   string
	out    io.Writer
	finish func() error
	kept   bool
	err    error
}

func createOutput(cmd *cobra.Command, path string, overwrite bool) (*outputFile, error) {
	if path == standardStream {
		return &outputFile{path: "standard output", out: cmd.OutOrStdout(), finish: func() error { return nil }}, nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is no plain file: name one, or - for standard output", path)
	}
	release, err := claimOutput(path, overwrite)
	if err != nil {
		return nil, err
	}
	file, err := openReplacement(path)
	if err != nil {
		release()
		return nil, cannotWrite(path, err)
	}
	return &outputFile{path: path, out: file, finish: func() error {
		defer release()
		return file.Close()
	}}, nil
}

// claimOutput keeps other runs from a file that takes its name only later.
func claimOutput(path string, overwrite bool) (release func(), err error) {
	release, err = filelock.Claim(path)
	if filelock.IsBusy(err) {
		return nil, err
	} else if err != nil {
		return nil, cannotWrite(path, err)
	}
	// Only under the claim is it certain that no other run is about to finish the file.
	if _, err := os.Stat(path); err == nil && !overwrite {
		release()
		return nil, fmt.Errorf("%s exists: replace it with --overwrite, or name another file", path)
	}
	return release, nil
}

// openReplacement keeps the mode of a file that exists, and a link to it.
func openReplacement(path string) (io.WriteCloser, error) {
	info, err := os.Stat(path)
	if err != nil {
		return atomicwriter.New(path, 0o644)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	return atomicwriter.New(target, info.Mode().Perm())
}

// cannotWrite names the file that was asked for, and not the temporary one.
func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func (o *outputFile) keep() error {
	o.kept = true
	if o.err == nil {
		_, o.err = o.WriteTo(o.out)
	}
	if o.err != nil {
		return cannotWrite(o.path, o.err)
	}
	return nil
}

// close may be called again, and then does nothing. It does not repeat an error of keep.
func (o *outputFile) close() error {
	if o.finish == nil {
		return nil
	}
	var err error
	if o.kept && o.err == nil {
		err = o.keep()
	}
	if failure := o.finish(); failure != nil && o.err == nil {
		err = cannotWrite(o.path, failure)
	}
	o.finish = nil
	return err
}

// guardOutputs is interruptible for a command that may write some files. If it does,
// the loss of its terminal counts as Ctrl-C, and it goes on when a pipe's reader has left.
func guardOutputs(cmd *cobra.Command, paths ...string) (context.Context, context.CancelFunc) {
	ctx, stop := interruptible(cmd)
	if !slices.ContainsFunc(paths, func(path string) bool { return path != "" && path != standardStream }) {
		return ctx, stop
	}
	if file, isFile := cmd.OutOrStdout().(*os.File); isFile {
		info, err := file.Stat()
		if err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0 {
			cmd.SetOut(optionalPipe{file})
		}
	}
	ctx, release := catchHangups(ctx)
	return ctx, func() {
		release()
		stop()
	}
}

// optionalPipe drops what is written after its reader has left, as head does.
type optionalPipe struct{ pipe io.Writer }

func (p optionalPipe) Write(text []byte) (int, error) {
	_, _ = p.pipe.Write(text)
	return len(text), nil
}

// refuseSameFile keeps an output from replacing the input.
func refuseSameFile(input, output string) error {
	if isSameFile(input, output) {
		return fmt.Errorf("%s is also the input: name another file", output)
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isSamePlace reports whether two outputs, which need not exist yet, would be one.
func isSamePlace(a, b string) bool {
	return a != "" && (isSameFile(a, b) || (filepath.Base(a) == filepath.Base(b) && isSameFile(filepath.Dir(a), filepath.Dir(b))))
}
