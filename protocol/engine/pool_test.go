package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// logbook notes what its engines are told, and makes them fail.
type logbook struct {
	calls   []string
	started int
	failing []string // each fails once
}

type fake struct {
	Engine
	*logbook
	number int
}

func (b *logbook) start(context.Context) (Engine, error) {
	b.started++
	e := fake{logbook: b, number: b.started}
	return e, e.note("start")
}

func (e fake) note(call string) error {
	call = fmt.Sprint(e.number, " ", call)
	e.calls = append(e.calls, call)
	if slices.Contains(e.failing, call) {
		return errors.New("it exited")
	}
	return nil
}

func (e fake) NewGame(_ context.Context, v movegen.Variant) error { return e.note(v.String()) }
func (e fake) SetOption(_ context.Context, name, value string) error {
	return e.note(name + "=" + value)
}
func (e fake) UseWeights(_ context.Context, w *eval.Weights) error {
	return e.note(fmt.Sprint("weights ", w != nil))
}
func (e fake) Close() { _ = e.note("close") }
func (e fake) Choose(context.Context, movegen.Position, search.Limits) (Answer, error) {
	return Answer{}, e.note("go")
}

func choose(ctx context.Context, p *Pool, v movegen.Variant) error {
	_, err := p.Choose(ctx, movegen.Position{Start: movegen.Start(v)}, search.Limits{})
	return err
}

func TestAnEngineIsToldOnlyWhatChanges(t *testing.T) {
	var b logbook
	p := NewPool(Config{Size: 2, Start: b.start, Options: []Option{{"Hash", "1"}}, Weights: NewWeights(eval.Builtin(movegen.Bad2, eval.Classical))})
	for _, v := range []movegen.Variant{movegen.Dice, movegen.Dice, movegen.Bad2, movegen.Bad2, movegen.Dice} {
		if err := choose(t.Context(), p, v); err != nil {
			t.Fatal(err)
		}
	}
	_ = p.Do(t.Context(), Setup{Variant: movegen.Dice, Endgames: true}, func(Engine) error { return nil })
	l, _ := p.NewGame(t.Context(), movegen.Dice)
	l.Return()
	p.Close()
	const want = "start|dice|Hash=1|dice|go|go|bad2|weights true|go|go|dice|weights false|go|Endgames=true|dice|Endgames=false|close"
	if got := strings.ReplaceAll(strings.Join(b.calls, "|"), "1 ", ""); got != want {
		t.Errorf("%s, want\n%s", got, want)
	}
}

func TestAnEngineThatFailsIsReplacedOnce(t *testing.T) {
	for failing, want := range map[string]string{
		"1 go":         "1 start|1 dice|1 go|1 close|2 start|2 dice|2 go",
		"1 go,2 go":    "1 start|1 dice|1 go|1 close|2 start|2 dice|2 go|2 close: unavailable",
		"1 go,2 start": "1 start|1 dice|1 go|1 close|2 start: unavailable",
		"1 dice":       "1 start|1 dice|1 close: unavailable",
	} {
		b := logbook{failing: strings.Split(failing, ",")}
		p := NewPool(Config{Size: 1, Start: b.start})
		err := choose(t.Context(), p, movegen.Dice)
		got := strings.Join(b.calls, "|")
		if _, ok := errors.AsType[UnavailableError](err); ok {
			got += ": unavailable"
		}
		if got != want {
			t.Errorf("%s: %s (%v), want %s", failing, got, err, want)
		}
		// The failure has left room for another engine.
		if err := choose(t.Context(), p, movegen.Dice); err != nil {
			t.Errorf("after %s: %v", failing, err)
		}
	}
}

func TestAnEngineThatFailedWhileIdleCostsNothing(t *testing.T) {
	b := logbook{failing: []string{"1 bad2"}}
	p := NewPool(Config{Size: 1, Start: b.start})
	if err := errors.Join(choose(t.Context(), p, movegen.Dice), choose(t.Context(), p, movegen.Bad2)); err != nil || b.started != 2 {
		t.Errorf("%v: %v", b.calls, err)
	}
}

func TestAPanicEndsTheLoan(t *testing.T) {
	var b logbook
	p := NewPool(Config{Size: 1, Start: b.start, Wait: time.Nanosecond})
	func() {
		defer func() { _ = recover() }()
		_ = p.Do(t.Context(), Setup{Variant: movegen.Dice}, func(Engine) error { panic("a fault") })
	}()
	if err := choose(t.Context(), p, movegen.Dice); err != nil || b.started != 2 {
		t.Errorf("%v: %v", b.calls, err)
	}
}

func TestACallerWaitsForAFreeEngine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b logbook
		p := NewPool(Config{Size: 1, Start: b.start, Wait: time.Minute})
		l, _ := p.NewGame(t.Context(), movegen.Dice)
		if _, ok := errors.AsType[UnavailableError](choose(t.Context(), p, movegen.Dice)); !ok {
			t.Error("a second engine was lent")
		}
		time.AfterFunc(time.Second, l.Return)
		if err := choose(t.Context(), p, movegen.Dice); err != nil || b.started != 1 {
			t.Errorf("%v: %v", b.calls, err)
		}
	})
}

func TestWeightsGoWithTheRules(t *testing.T) {
	game := func(spec string) movegen.Variant {
		v, err := movegen.ParseVariant(spec)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	weights := NewWeights(
		eval.Builtin(game(`a = { base = "classic", free_doubles = false }`), eval.Classical),
		eval.Builtin(game(`b = { base = "dice" }`), eval.Classical),
	)
	for spec, given := range map[string]bool{
		`a = { base = "classic", free_doubles = false }`:                true,
		`c = { base = "classic", free_doubles = false, name = "Mine" }`: true,
		`a = { base = "classic", dice = 3, free_doubles = false }`:      false,
		"classic": false, "dice": false,
	} {
		v := game(spec)
		if w := weights.For(v); w.Variant() != v || (w.Kind() == eval.Classical) != given || weights.For(v) != w {
			t.Errorf("%s is played with the %v weights of %v", spec, w.Kind(), w.Variant())
		}
	}
}
