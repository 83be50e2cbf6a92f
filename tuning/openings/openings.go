// Package openings rolls out opening books. It is public for cmd, and may change in any release.
package openings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/moby/sys/atomicwriter"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/book"
	"github.com/alea-chess/alea/tuning/filelock"
)

const (
	// A search picks the choices to roll out: the best leastChoices, and up to mostChoices within a margin of the best.
	leastChoices, mostChoices, margin = 3, 6, 0.03
	// fullNodes limit that search at the full precision. A rougher entry gets fewer, as it does games.
	fullNodes = 1_000_000
	// MaxTurns is as deep as a book goes.
	MaxTurns = 2 * book.LastMove
)

// Config says which book to build, and how. The book is the same for any number of threads, and however often its build is interrupted.
type Config struct {
	Path    string
	Weights *eval.Weights // which name the game
	// Given, unless nil, holds entries that need not be made again.
	Given     *book.Book
	Precision float64
	Seed      uint64
	Threads   int
	// Renew makes the entries of other weights again. Each stays until its successor is ready.
	Renew bool
	// Progress, unless nil, is called after each block of games, and each entry.
	Progress func(Progress)
}

// Progress is how far the rolls of one turn have come.
type Progress struct {
	Turn        int // from 1
	Done, Rolls int
	// Steps lead to the choice under way.
	Steps []movegen.Step
	// Games have been played for it in this run, and Error is the standard error so far, or 0.
	Games int
	Error float64
}

// Builder adds to a book's file, which is whole after each entry.
type Builder struct {
	config   Config
	method   book.Method
	own      *book.Book
	journal  *journal
	release  func()
	searcher *search.Searcher
	// rollOut plays a block of games. Tests replace it.
	rollOut func(ctx context.Context, s movegen.State, choice movegen.Turn, block int) (float64, error)
}

// Open reads what there is of a book, and keeps other runs from it until Close.
func Open(c Config) (_ *Builder, err error) {
	v, effort := c.Weights.Variant(), book.Precision/c.Precision
	b := &Builder{config: c, method: book.Method{
		Precision: c.Precision, Nodes: uint64(math.Ceil(fullNodes * min(1, effort*effort))), Depth: search.RolloutDepth(v), Seed: c.Seed,
		Evaluator: c.Weights.Kind().String(), Weights: fmt.Sprintf("%08x", c.Weights.Checksum()),
	}}
	b.rollOut = b.playBlock
	if b.searcher, err = search.New(search.DefaultHash); err != nil {
		return nil, err
	}
	b.searcher.UseWeights(c.Weights)
	b.searcher.UseMCTS(false)
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o777); err != nil {
		return nil, err
	}
	if b.release, err = filelock.Claim(c.Path); filelock.IsBusy(err) {
		return nil, fmt.Errorf("another run is building the book %s: wait for that one, or stop it", c.Path)
	} else if err != nil {
		return nil, err
	}
	if b.own, err = book.Load(c.Path, v); err == nil {
		b.journal, err = openJournal(c.Path+".games", fmt.Sprint(b.method.Weights, b.method.Seed, b.method.Depth))
	}
	if err != nil {
		b.release()
		return nil, err
	}
	return b, nil
}

// Close ends the work.
func (b *Builder) Close() error {
	defer b.release()
	return b.journal.file.Close()
}

// Book returns the entries that were given, and those of the file.
func (b *Builder) Book() *book.Book { return b.config.Given.With(b.own) }

// Made returns the number of entries in the file.
func (b *Builder) Made() int { return b.own.Len() }

// task is a roll in a position, and how likely it is to come up between players who follow the book.
type task struct {
	steps  []movegen.Step
	state  movegen.State
	chance float64
}

// Position rolls out every roll that is due after some steps from the start or, if they end with a roll, that one.
func (b *Builder) Position(ctx context.Context, steps []movegen.Step) error {
	t := task{steps, movegen.Start(b.config.Weights.Variant()).After(steps...), 1}
	for _, first := range t.state.Throws() { // which is rolled out as if it were kept
		rest := t.state.Variant().KeepSteps(first)[1:]
		t.steps, t.state = slices.Concat(steps, rest), t.state.After(rest...)
	}
	if !book.Reaches(&t.state) {
		return fmt.Errorf("a book ends with move %d", book.LastMove)
	}
	tasks := []task{t}
	if t.state.Phase() != movegen.Acting {
		tasks = rollsOf(tasks)
	}
	return b.settle(ctx, 2*t.state.MoveNumber()-1+int(t.state.Side()), tasks)
}

// Deepen rolls out so many turns: every first roll, then the replies to each best turn, and so on.
// Within a turn the likeliest come first. A re-roll's second choice belongs to its turn.
func (b *Builder) Deepen(ctx context.Context, turns int) error {
	positions := []task{{nil, movegen.Start(b.config.Weights.Variant()), 1}}
	for turn := 1; turn <= min(turns, MaxTurns); turn++ {
		var next []task
		for len(positions) > 0 {
			tasks := rollsOf(positions)
			if err := b.settle(ctx, turn, tasks); err != nil {
				return err
			}
			positions = nil
			for _, t := range tasks {
				best := b.entry(&t.state).Choices[0].Actions
				if after := (task{slices.Concat(t.steps, best), t.state.After(best...), t.chance}); after.state.Side() == t.state.Side() {
					positions = append(positions, after)
				} else {
					next = append(next, after)
				}
			}
		}
		positions = next
	}
	return nil
}

// rollsOf returns the distinct rolls of some positions that leave a choice, the likeliest first.
func rollsOf(positions []task) (tasks []task) {
	places := map[uint64]int{}
	for _, p := range positions {
		for roll, chance := range book.Chances(p.state) {
			steps := p.state.Variant().KeepSteps(roll)
			s := p.state.After(steps...)
			if i, ok := places[s.Key()]; ok {
				tasks[i].chance += p.chance * chance
			} else if s.Phase() == movegen.Acting {
				places[s.Key()] = len(tasks)
				tasks = append(tasks, task{slices.Concat(p.steps, steps), s, p.chance * chance})
			}
		}
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(b.chance, a.chance) })
	return tasks
}

// entry returns nil unless a state has an entry that is good enough.
func (b *Builder) entry(s *movegen.State) (best *book.Entry) {
	for _, e := range []*book.Entry{b.config.Given.Entry(s), b.own.Entry(s)} {
		if e == nil || e.Method.Precision > b.method.Precision || (b.config.Renew && e.Method.Weights != b.method.Weights) {
			continue
		}
		if best == nil || e.Method.Precision < best.Method.Precision {
			best = e
		}
	}
	return best
}

func (b *Builder) settle(ctx context.Context, turn int, tasks []task) error {
	due := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return b.entry(&t.state) != nil })
	for i, t := range due {
		progress := Progress{Turn: turn, Done: len(tasks) - len(due) + i, Rolls: len(tasks), Steps: t.steps}
		b.show(progress)
		candidates := b.candidates(ctx, t.state)
		if err := ctx.Err(); err != nil {
			return err
		}
		choices, err := race(candidates, b.method.Precision, func(choice movegen.Turn, block int, doubt float64) (float64, error) {
			progress.Error = doubt
			return b.block(ctx, t.state, choice, block, &progress)
		})
		if err != nil {
			return err
		}
		b.own.Put(&book.Entry{Steps: t.steps, Choices: choices, Method: b.method})
		data := b.own.Bytes()
		if len(data) > book.MaxBytes {
			return fmt.Errorf("%s is full: a book may have %d MiB at most", b.config.Path, book.MaxBytes>>20)
		}
		if err := atomicwriter.WriteFile(b.config.Path, data, 0o644); err != nil {
			return err
		}
		progress.Done++
		b.show(progress)
	}
	return nil
}

func (b *Builder) show(p Progress) {
	if b.config.Progress != nil {
		b.config.Progress(p)
	}
}

func (b *Builder) candidates(ctx context.Context, s movegen.State) (choices []movegen.Turn) {
	b.searcher.SetThreads(1) // so that the search repeats
	lines := b.searcher.Search(ctx, s, search.Limits{Nodes: b.method.Nodes, MultiPV: mostChoices, Fresh: true}, nil).Lines
	b.searcher.SetThreads(b.config.Threads)
	for i, line := range lines {
		if i < leastChoices || lines[0].Value.Score()-line.Value.Score() <= margin {
			choices = append(choices, line.Turn)
		}
	}
	return choices
}

// block returns a choice's score in a block of games, which it plays unless the journal has it.
func (b *Builder) block(ctx context.Context, s movegen.State, choice movegen.Turn, block int, progress *Progress) (float64, error) {
	end := s.After(choice...)
	p := place{key: end.Key(), clock: end.Clock(), block: block, chooser: s.Side()}
	if _, ok := b.journal.scores[p]; !ok {
		score, err := b.rollOut(ctx, s, choice, block)
		if err == nil {
			err = b.journal.add(p, int(math.Round(score*scoreUnit)))
		}
		if err != nil {
			return 0, err
		}
		progress.Games += blockGames
		b.show(*progress)
	}
	return float64(b.journal.scores[p]) / scoreUnit, nil
}

func (b *Builder) playBlock(ctx context.Context, s movegen.State, choice movegen.Turn, block int) (float64, error) {
	how := search.Rollout{Games: blockGames, Depth: b.method.Depth, Seed: b.method.Seed<<32 | uint64(block)}
	outcomes := b.searcher.RollOut(ctx, s, []movegen.Turn{choice}, how, nil)
	if outcomes == nil {
		return 0, cmp.Or(ctx.Err(), errors.New("the rollout was stopped"))
	}
	return outcomes[0].Score, nil
}

// String tells of the roll under way.
func (p Progress) String() string {
	text := fmt.Sprintf("turn %d, %s, %d games", p.Turn, movegen.Tokens(p.Steps, " "), p.Games)
	if p.Error > 0 {
		text += fmt.Sprintf(", ±%.2f", 100*p.Error)
	}
	return text
}
