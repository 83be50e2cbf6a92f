// Package selfplay plays fast games of the engine against itself, and stores
// them with their search values as data for training.
// It is public for the other packages of this module, and may change in any release.
package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/tuning/cluster"
	"github.com/alea-chess/alea/tuning/filelock"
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
	// Cluster, unless nil, has its workers play the games in place of this machine.
	Cluster *cluster.Conn
	// Path must not exist, unless Resume is set.
	Path   string
	Resume bool
}

// Totals is what a file holds.
type Totals struct{ Games, Positions int }

func (t *Totals) add(game []byte) error {
	_, labels, err := cutGame(game)
	t.Games, t.Positions = t.Games+1, t.Positions+len(labels)/4
	return err
}

const (
	maxDepth   = 8
	maxThreads = 1024
)

func checkDepth(depth int) error {
	if depth < 1 || depth > maxDepth {
		return fmt.Errorf("the depth must be from 1 to %d, not %d", maxDepth, depth)
	}
	return nil
}

func (c *Config) check() error {
	switch {
	case c.Threads < 1 || c.Threads > maxThreads:
		return fmt.Errorf("the threads must be from 1 to %d, not %d", maxThreads, c.Threads)
	case c.Games < 0 || c.Positions < 0 || (c.Games == 0 && c.Positions == 0):
		return errors.New("the number of games or positions must be at least 1")
	default:
		return checkDepth(c.Depth)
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
	file, totals, err := open(c.Path, header, c.Resume)
	if err != nil {
		return totals, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	var records []byte
	take := func(games [][]byte) (more bool, err error) {
		records = records[:0]
		for _, data := range games {
			if c.wants(totals) {
				records = appendRecord(records, data)
				err = errors.Join(err, totals.add(data))
			}
		}
		_, writeErr := file.Write(records)
		if progress != nil {
			progress(totals)
		}
		return c.wants(totals), errors.Join(err, writeErr)
	}
	if more, err := take(nil); !more {
		return totals, err
	}
	play := playHere
	if c.Cluster != nil {
		play = gather
	}
	err = play(ctx, &c, header, totals.Games, take)
	return totals, err
}

func playHere(ctx context.Context, c *Config, header *Header, first int, take func(games [][]byte) (bool, error)) error {
	workers := make([]ordered.Worker[*Game], c.Threads)
	for i := range workers {
		p, err := newPlayer(header, c.Weights)
		if err != nil {
			return err
		}
		workers[i] = p.play
	}
	return ordered.Run(ctx, first, math.MaxInt, workers, func(_ int, g *Game) (bool, error) { return take([][]byte{g.encode()}) })
}

// open returns the file, ready for its next game.
func open(path string, header *Header, resume bool) (file *filelock.File, totals Totals, err error) {
	file, err = filelock.Open(path, resume)
	if err != nil {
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
		return 0, totals, fmt.Errorf("it was played with other settings: variant %s, seed %d, depth %d, weights %08x", h.Variant.Spec(), h.Seed, h.Depth, h.Weights)
	}
	for err == nil {
		err = r.next(totals.add)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, ErrCutShort) {
		err = nil
	}
	return r.end, totals, err
}
