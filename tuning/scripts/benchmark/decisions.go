package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/alea-chess/alea/movegen"
)

// benchmark is the decisions of one game. Its file has one on each line.
type benchmark struct {
	variant   movegen.Variant
	path      string
	decisions []decision
}

type decision struct {
	Game    uint64   `json:"game"` // the seed of the game that it is from
	FEN     string   `json:"fen"`
	Steps   string   `json:"steps"` // from there to the decision
	Games   int      `json:"games"` // in each half
	Choices []choice `json:"choices"`
}

type choice struct {
	Turn string `json:"turn"`
	// Halves are the scores in two rollouts on different dice. Their noise is independent, so it can be told from an engine's error.
	Halves [2]float64 `json:"ev"`
}

func open(folder string, v movegen.Variant) (*benchmark, error) {
	b := &benchmark{variant: v, path: filepath.Join(folder, v.String()+".jsonl")}
	text, err := os.ReadFile(b.path)
	if errors.Is(err, fs.ErrNotExist) {
		return b, nil
	}
	for lines := json.NewDecoder(bytes.NewReader(text)); err == nil && lines.More(); {
		b.decisions = append(b.decisions, decision{})
		if err = lines.Decode(&b.decisions[len(b.decisions)-1]); err != nil {
			err = fmt.Errorf("%s: decision %d: %w", b.path, len(b.decisions), err)
		}
	}
	return b, err
}

func (b *benchmark) save() error {
	var text bytes.Buffer
	for _, d := range b.decisions {
		if err := json.NewEncoder(&text).Encode(d); err != nil {
			return err
		}
	}
	return atomicwriter.WriteFile(b.path, text.Bytes(), 0o644)
}

// replay returns the position of a decision, and its choices.
func (d *decision) replay(v movegen.Variant) (p movegen.Position, turns []movegen.Turn, err error) {
	if p.Start, err = movegen.ParseFEN(v, d.FEN); err == nil {
		p.Steps, err = parseSteps(p.Start, d.Steps)
	}
	for i := 0; i < len(d.Choices) && err == nil; i++ {
		turns = append(turns, nil)
		turns[i], err = parseSteps(p.State(), d.Choices[i].Turn)
	}
	if err != nil {
		err = fmt.Errorf("%v, the decision from game %d: %w", v, d.Game, err)
	}
	return p, turns, err
}

func parseSteps(s movegen.State, tokens string) (steps []movegen.Step, _ error) {
	for token := range strings.FieldsSeq(tokens) {
		step, err := s.ParseStep(token)
		if err != nil {
			return nil, err
		}
		s.Play(step)
		steps = append(steps, step)
	}
	return steps, nil
}
