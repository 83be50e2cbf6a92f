// Package selfplay plays fast games of the engine against itself, and stores
// them with their search values as data for training.
package selfplay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/tuning/internal/ordered"
)

// Config describes a run.
type Config struct {
	Weights *eval.Weights // which also name the variant
	Seed    uint64
	Depth   int
	// The run ends when the file holds this many games or labelled positions. Either may be 0 for no limit.
	Games, Positions int
	Threads          int
	// Path must not exist, unless Resume is set.
	Path   string
	Resume bool
}

// Totals is what a file holds.
type Totals struct{ Games, Positions int }

const (
	maxDepth   = 8
	maxThreads = 1024
)

func (c *Config) check() error {
	switch {
	case c.Depth < 1 || c.Depth > maxDepth:
		return fmt.Errorf("the depth must be from 1 to %d, not %d", maxDepth, c.Depth)
	case c.Threads < 1 || c.Threads > maxThreads:
		return fmt.Errorf("the threads must be from 1 to %d, not %d", maxThreads, c.Threads)
	case c.Games < 0 || c.Positions < 0 || (c.Games == 0 && c.Positions == 0):
		return errors.New("the number of games or positions must be at least 1")
	default:
		return nil
	}
}

func (c *Config) wants(t Totals) bool {
	return (c.Games == 0 || t.Games < c.Games) && (c.Positions == 0 || t.Positions < c.Positions)
}

// Run fills a file with games, and calls progress, unless that is nil, before
// the first and after each. The file is the same for any number of threads, and
// however often the run was resumed.
func Run(ctx context.Context, c Config, progress func(Totals)) (totals Totals, err error) {
	if err := c.check(); err != nil {
		return totals, err
	}
	header := &Header{c.Weights.Variant(), c.Seed, c.Depth, c.Weights.Checksum()}
	workers := make([]ordered.Worker[*Game], c.Threads)
	for i := range workers {
		p := &player{header: header}
		if p.searcher, err = search.New(hashMiB); err != nil {
			return totals, err
		}
		p.searcher.UseWeights(c.Weights)
		workers[i] = p.play
	}
	file, totals, err := open(c.Path, header, c.Resume)
	if err != nil {
		return totals, err
	}
	out := bufio.NewWriter(file)
	defer func() { err = errors.Join(err, out.Flush(), file.Close()) }()

	wantsMore := func() bool {
		if progress != nil {
			progress(totals)
		}
		return c.wants(totals)
	}
	if wantsMore() {
		err = ordered.Run(ctx, totals.Games, math.MaxInt, workers, func(_ int, g *Game) (bool, error) {
			if _, err := out.Write(appendRecord(nil, g.encode())); err != nil {
				return false, err
			}
			totals = Totals{totals.Games + 1, totals.Positions + len(g.Labels)}
			return wantsMore(), nil
		})
	}
	return totals, err
}

// open returns the file, ready for its next game.
func open(path string, header *Header, resume bool) (file *os.File, totals Totals, err error) {
	flags := os.O_RDWR | os.O_CREATE
	if !resume {
		flags |= os.O_EXCL
	}
	if file, err = os.OpenFile(path, flags, 0o666); errors.Is(err, fs.ErrExist) {
		return nil, totals, fmt.Errorf("%s exists: go on with --resume, or name another file", path)
	} else if err != nil {
		return nil, totals, err
	}
	end, totals, err := count(file, header)
	if err == nil {
		err = file.Truncate(end)
	}
	if err == nil {
		_, err = file.Seek(end, io.SeekStart)
	}
	if err == nil && end == 0 {
		_, err = file.Write(header.encode())
	}
	if err != nil {
		_ = file.Close()
		return nil, totals, fmt.Errorf("%s: %w", path, err)
	}
	return file, totals, nil
}

// count returns where the whole records of a file end, and what they hold.
func count(file io.Reader, header *Header) (end int64, totals Totals, err error) {
	r, err := NewReader(file)
	if errors.Is(err, ErrCutShort) {
		return 0, totals, nil
	} else if err != nil {
		return 0, totals, err
	}
	if h := r.Header; h != *header {
		return 0, totals, fmt.Errorf("it was played with other settings: variant %v, seed %d, depth %d, weights %08x", h.Variant, h.Seed, h.Depth, h.Weights)
	}
	for err == nil {
		err = r.next(func(data []byte) error {
			_, labels, err := cutGame(data)
			totals = Totals{totals.Games + 1, totals.Positions + len(labels)/4}
			return err
		})
	}
	if errors.Is(err, io.EOF) || errors.Is(err, ErrCutShort) {
		err = nil
	}
	return r.end, totals, err
}
