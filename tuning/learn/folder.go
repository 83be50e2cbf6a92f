package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/chart"
	"github.com/alea-chess/alea/tuning/filelock"
)

// A folder is the whole state of a run. Its record changes only when a round is
// over, and in one piece; every other file is written in one piece too, or can be resumed.
const (
	recordName    = "learn.json"
	recordVersion = 1
	chartName     = "elo.svg"
	lockName      = "lock"
)

type record struct {
	Version int     `json:"version"`
	Variant string  `json:"variant"` // its Spec
	Kind    string  `json:"kind"`
	Seed    uint64  `json:"seed"`
	Rounds  []Round `json:"rounds"`
}

type folder struct {
	record
	dir     string
	variant movegen.Variant
	lock    *filelock.File
}

// openFolder begins a run in a folder, or takes up the one that is there. Only a new run asks for its first weights.
func openFolder(c *Config, first func() (*eval.Weights, error)) (_ *folder, err error) {
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return nil, err
	}
	v := c.Start.Variant()
	f := &folder{record: record{Version: recordVersion, Variant: v.Spec(), Kind: c.Start.Kind().String(), Seed: c.Seed}, dir: c.Dir, variant: v}
	if f.lock, err = filelock.Open(f.path(lockName), true); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(f.path(recordName))
	if errors.Is(err, fs.ErrNotExist) {
		err = f.begin(first)
	} else if err == nil {
		err = f.resume(text)
	}
	if err != nil {
		return nil, errors.Join(err, f.lock.Close())
	}
	return f, nil
}

func (f *folder) begin(first func() (*eval.Weights, error)) error {
	if _, err := os.Stat(f.bestPath()); err == nil {
		return fmt.Errorf("%s exists, and would be replaced: name another folder", f.bestPath())
	}
	start, err := first()
	if err != nil {
		return err
	}
	if err := atomicwriter.WriteFile(f.weightsPath(0), start.Bytes(), 0o644); err != nil {
		return err
	}
	return f.save()
}

func (f *folder) resume(text []byte) error {
	stored, err := parseRecord(text)
	if err != nil {
		return fmt.Errorf("%s: %w", f.path(recordName), err)
	}
	v, err := movegen.ParseVariant(stored.Variant)
	if err != nil {
		return fmt.Errorf("%s: %w", f.path(recordName), err)
	}
	if v.Fingerprint() != f.variant.Fingerprint() || stored.Kind != f.Kind {
		return fmt.Errorf("%s holds a run for the %s weights of %s, not the %s weights of %s: name another folder", f.dir, stored.Kind, stored.Variant, f.Kind, f.Variant)
	}
	// Its games and weights go on under the id and the name that they began with.
	f.record, f.variant = stored, v
	return nil
}

func parseRecord(text []byte) (r record, err error) {
	if err := json.Unmarshal(text, &r); err != nil {
		return r, fmt.Errorf("it is damaged: %w", err)
	}
	if r.Version != recordVersion {
		return r, fmt.Errorf("it has version %d of the format, and this release reads version %d", r.Version, recordVersion)
	}
	return r, nil
}

func (f *folder) save() error {
	text, err := json.MarshalIndent(f.record, "", "  ")
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(f.path(recordName), append(text, '\n'), 0o644)
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }
func (f *folder) bestPath() string        { return f.path(f.variant.String() + "." + f.Kind) }
func (f *folder) gamesPath(round int) string {
	return f.path(fmt.Sprintf("round-%d.games", round))
}

// weightsPath is where a round's weights lie; those of round 0 are the ones that the run began with.
func (f *folder) weightsPath(round int) string {
	return f.path(fmt.Sprintf("round-%d.%s", round, f.Kind))
}

func (f *folder) weights(round int) (*eval.Weights, error) {
	return eval.Load(f.weightsPath(round), f.variant)
}

// bestRound is the last whose weights were kept.
func (f *folder) bestRound() (round int) {
	for i, r := range f.Rounds {
		if r.Kept {
			round = i + 1
		}
	}
	return round
}

// publish writes what follows from the record, and removes what no later round needs.
func (f *folder) publish(history int) error {
	best, err := f.weights(f.bestRound())
	if err != nil {
		return err
	}
	for round := 1; round < len(f.Rounds); round++ {
		if round != f.bestRound() {
			_ = os.Remove(f.weightsPath(round)) // most are gone already
		}
		if round <= len(f.Rounds)+1-history {
			_ = os.Remove(f.gamesPath(round))
		}
	}
	gains := chart.Series{Name: "best weights", Points: []chart.Point{{}}}
	for _, r := range f.Rounds {
		gains.Append(r.Gain)
	}
	picture := chart.Lines{Title: f.variant.Name() + ": Elo over the first weights", XTitle: "round", Series: []chart.Series{gains}}
	return errors.Join(
		atomicwriter.WriteFile(f.bestPath(), best.Bytes(), 0o644),
		atomicwriter.WriteFile(f.path(chartName), picture.File(), 0o644),
	)
}
