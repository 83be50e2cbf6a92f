package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

const (
	variantOption = "UCI_Variant"
	rulesOption   = "VariantPath"
	weightsOption = "EvalFile"
)

// Plays reports whether the engine offers a variant. One without the option
// UCI_Variant is taken to play dice alone. A house game takes an engine that
// reads rules through VariantPath and plays the game's base, or else one that
// was written for the game and lists its id.
func (e *Engine) Plays(v movegen.Variant) bool {
	declaration := e.declaration(variantOption)
	switch {
	case declaration == nil:
		return v == movegen.Dice
	case e.takesRulesOf(v):
		return e.Plays(v.Base())
	case !v.IsBuiltin():
		return e.lists(v)
	default:
		return e.lists(v) || !slices.Contains(declaration, "var")
	}
}

func (e *Engine) takesRulesOf(v movegen.Variant) bool {
	return !v.IsBuiltin() && e.HasOption(rulesOption)
}

func (e *Engine) lists(v movegen.Variant) bool {
	words := e.declaration(variantOption)
	for i := 1; i < len(words); i++ {
		if (words[i-1] == "var" || words[i-1] == "default") && strings.EqualFold(words[i], v.String()) {
			return true
		}
	}
	return false
}

// NewGame prepares the engine for a game of a variant, and gives it the rules of a house game.
func (e *Engine) NewGame(ctx context.Context, v movegen.Variant) error {
	switch {
	case e.Plays(v):
	case e.takesRulesOf(v):
		return fmt.Errorf("it does not play %v, the base of %v", v.Base(), v)
	case !v.IsBuiltin():
		return fmt.Errorf("it does not play %v: house rules need the option %s, or their id among the values of %s", v, rulesOption, variantOption)
	default:
		return fmt.Errorf("it does not play %v", v)
	}
	// The id of a house game does not stand for its rules.
	if e.HasOption(variantOption) && e.variant != v.Spec() {
		if err := e.giveRules(ctx, v); err != nil {
			return fmt.Errorf("it does not take the rules of %v: %w", v, err)
		}
		if err := e.SetOption(ctx, variantOption, v.String()); err != nil {
			return err
		}
		e.variant = v.Spec()
	}
	return e.synchronize(ctx, "ucinewgame")
}

func (e *Engine) giveRules(ctx context.Context, v movegen.Variant) error {
	if !e.takesRulesOf(v) {
		return nil
	}
	if err := e.sendFile(ctx, rulesOption, "alea-rules-*.toml", []byte(v.Spec()+"\n")); err != nil {
		return err
	}
	// An engine may pass over a file that it cannot read without a word.
	if err := e.introduce(ctx); err != nil {
		return err
	}
	if !e.lists(v) && slices.Contains(e.declaration(variantOption), "var") {
		return fmt.Errorf("after %s, that id is no value of %s", rulesOption, variantOption)
	}
	return nil
}

// UseWeights gives an Alea weights for the game in force, or with nil takes them back, unless
// the caller has set EvalFile. Another program may have that option too, but for files of its own.
func (e *Engine) UseWeights(ctx context.Context, w *eval.Weights) error {
	switch {
	case e.hasEvalFile || !strings.HasPrefix(e.name, "Alea ") || !e.HasOption(weightsOption):
		return nil
	case w == nil:
		return e.send(ctx, weightsOption, "<empty>")
	default:
		return e.sendFile(ctx, weightsOption, "alea-weights-*", w.Bytes())
	}
}

// sendFile sets an option to a file that lasts until the engine has read it.
func (e *Engine) sendFile(ctx context.Context, option, pattern string, contents []byte) error {
	file, err := os.CreateTemp("", pattern)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(contents)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return e.send(ctx, option, file.Name())
}
