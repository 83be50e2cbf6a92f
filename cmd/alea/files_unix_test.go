//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// writer is a program that writes a file of its own folder, and talks through pipes.
type writer struct {
	*exec.Cmd
	in   io.WriteCloser
	out  io.ReadCloser
	path string
}

func startWriter(t *testing.T, args ...string) *writer {
	t.Helper()
	w := &writer{path: filepath.Join(t.TempDir(), "out")}
	w.Cmd = exec.CommandContext(t.Context(), os.Args[0], append(args, w.path, "--depth", "1")...)
	w.Env = append(os.Environ(), asProgram+"=1")
	w.in, _ = w.StdinPipe() // Start reports a failure
	w.out, _ = w.StdoutPipe()
	if err := w.Start(); err != nil {
		t.Fatal(err)
	}
	return w
}

// leaves waits for the program's end, and checks that its file is whole and alone.
func (w *writer) leaves(t *testing.T, status int, part string, count int) {
	t.Helper()
	_ = w.Wait()
	files, _ := os.ReadDir(filepath.Dir(w.path))
	text, _ := os.ReadFile(w.path)
	if w.ProcessState.ExitCode() != status || len(files) != 1 || strings.Count(string(text), part) != count {
		t.Errorf("%v: %v, %v, %.200s", w.Args, w.ProcessState, files, text)
	}
}

func TestAFileIsWrittenThoughNobodyReadsTheOutput(t *testing.T) {
	for _, c := range []struct {
		args, part string
		count      int
	}{{"review - --pgn", "[Event ", 3}, {"review - --pgn - --html", "<article>", 3}, {"analyse - --svg", "</svg>\n", 1}} {
		w := startWriter(t, strings.Fields(c.args)...)
		_ = w.out.Close()
		_, _ = io.WriteString(w.in, strings.Repeat("1. e4 e5 *\n\n", 3))
		_ = w.in.Close()
		w.leaves(t, 0, c.part, c.count)
	}
}

func TestASignalKeepsTheGamesThatWereReviewed(t *testing.T) {
	// Under nohup the program would inherit that the signal is ignored, unless this process handles it.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	for _, sent := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		w := startWriter(t, "review", "-", "--json", "--pgn")
		_, _ = io.WriteString(w.in, "1. e4 e5 *\n\n1. d4") // and the input stays open
		if _, err := bufio.NewReader(w.out).ReadString('\n'); err != nil {
			t.Fatal(err)
		}
		began := time.Now()
		if err := w.Process.Signal(sent); err != nil {
			t.Fatal(err)
		}
		for sent == syscall.SIGTERM && time.Since(began) < repeatTime/5 { // timeout repeats it, at any moment of the ending
			_ = w.Process.Signal(sent)
		}
		w.leaves(t, 130, "[Event ", 1)
	}
}

func TestOverwritingKeepsALinkAndTheFilesMode(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "private.pgn"), filepath.Join(t.TempDir(), "link.pgn")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Fatal(err)
	}
	_, err := run(t, "1. e4", "review", "-", "--depth", "1", "--pgn", link, "--overwrite")
	info, _ := os.Stat(target)
	if err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %+v", err, info)
	}
}
