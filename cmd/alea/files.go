package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// standardStream names standard input or output in place of a file.
const standardStream = "-"

func openInput(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	if path == standardStream {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	return os.Open(path)
}

// outputFile takes its name only once it is whole.
type outputFile struct {
	*bufio.Writer
	path string
	file *os.File // nil for standard output
}

func createOutput(cmd *cobra.Command, path string, overwrite bool) (*outputFile, error) {
	if path == standardStream {
		return &outputFile{Writer: bufio.NewWriter(cmd.OutOrStdout())}, nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is no plain file: name one, or - for standard output", path)
	} else if err == nil && !overwrite {
		return nil, fmt.Errorf("%s exists: replace it with --overwrite, or name another file", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", path, pathErr.Err)
	}
	return &outputFile{bufio.NewWriter(file), path, file}, err
}

func (o *outputFile) commit() error {
	err := o.Flush()
	if o.file == nil {
		return err
	}
	if err = errors.Join(err, o.file.Chmod(0o644), o.file.Sync(), o.file.Close()); err != nil {
		return err
	}
	return os.Rename(o.file.Name(), o.path)
}

// discard removes what has not been committed.
func (o *outputFile) discard() {
	if o.file != nil {
		_ = o.file.Close()
		_ = os.Remove(o.file.Name())
	}
}

// refuseSameFile keeps an output from replacing the input.
func refuseSameFile(input, output string) error {
	in, inErr := os.Stat(input)
	out, outErr := os.Stat(output)
	if inErr == nil && outErr == nil && os.SameFile(in, out) {
		return fmt.Errorf("%s is also the input: name another file", output)
	}
	return nil
}
