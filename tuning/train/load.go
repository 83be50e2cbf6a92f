package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/tuning/selfplay"
)

// source is a self-play file that is being read.
type source struct {
	*selfplay.Reader
	file       *os.File
	size, read int64
	games      int
}

func openSource(path string) (*source, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	s := &source{file: file}
	info, err := file.Stat()
	if err == nil {
		s.size = info.Size()
		s.Reader, err = selfplay.NewReader(file)
	}
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// VariantOf returns the variant of a self-play file.
func VariantOf(path string) (v movegen.Variant, err error) {
	s, err := openSource(path)
	if err != nil {
		return movegen.Variant{}, err
	}
	return s.Header.Variant, s.file.Close()
}

// readGames visits the games of all files, each with its number in its file. It
// reads them side by side, so that any stretch of games is a fair mix of them all.
func readGames(ctx context.Context, c *Config, note func(string), visit func(g *selfplay.Game, number int) error) error {
	var sources []*source
	for _, path := range c.Data {
		s, err := openSource(path)
		if errors.Is(err, selfplay.ErrCutShort) {
			note(err.Error())
			continue
		} else if err != nil {
			return err
		}
		defer func() { _ = s.file.Close() }()
		if v := c.Start.Variant(); s.Header.Variant.Fingerprint() != v.Fingerprint() {
			return fmt.Errorf("%s: it holds games of %s, not %s", path, s.Header.Variant.Spec(), v.Spec())
		}
		sources = append(sources, s)
	}
	var g selfplay.Game
	for len(sources) > 0 && ctx.Err() == nil {
		s := slices.MinFunc(sources, func(a, b *source) int { return cmp.Compare(a.progress(), b.progress()) })
		err := s.Read(&g)
		if errors.Is(err, selfplay.ErrCutShort) {
			note(fmt.Sprintf("%s: %v; the games before are used", s.file.Name(), err))
		} else if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("%s: %w", s.file.Name(), err)
		}
		if err != nil {
			sources = slices.DeleteFunc(sources, func(other *source) bool { return other == s })
			continue
		}
		if err := visit(&g, s.games); err != nil {
			return err
		}
		s.games, s.read = s.games+1, s.read+int64(2*len(g.Steps)+4*len(g.Labels))
	}
	return ctx.Err()
}

// progress is about the share of the file that has been read.
func (s *source) progress() float64 { return float64(s.read) / float64(s.size) }

// appendTargets appends what each position is to be worth: its search value,
// corrected by how much better or worse each later turn turned out than the search
// expected, fading by lambda a turn. The dice are in neither term, so with lambda 1
// this is the game's result with the luck taken off.
func appendTargets(dst []float64, labels []selfplay.Label, lambda float64) []float64 {
	start := len(dst)
	for _, label := range labels {
		dst = append(dst, float64(label.Before)/float64(eval.Win))
	}
	for i := len(labels) - 2; i >= 0; i-- {
		dst[start+i] += lambda * (-dst[start+i+1] - float64(labels[i].Chosen)/float64(eval.Win))
	}
	return dst
}
