package client

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
)

// turnsOption is how an engine without rules asks for the board and the legal turns.
const turnsOption = "LegalTurns"

func (e *Engine) wantsTurns() bool {
	words, value := e.declaration(turnsOption), ""
	if at := slices.Index(words, "default"); at >= 0 && at+1 < len(words) {
		value = words[at+1]
	}
	return strings.EqualFold(cmp.Or(e.turnsSetting, value), "true")
}

// turnLines is what such an engine gets before go.
func turnLines(s *movegen.State, turns []string) string {
	return "board " + s.FEN() + "\n" + strings.Join(append([]string{"turns"}, turns...), " ") + "\n"
}

// legalTurns returns each whole choice as bestmove gives it.
func legalTurns(s *movegen.State) (turns []string) {
	for choice := range s.Choices() {
		turns = append(turns, choice.String())
	}
	return turns
}

func searchMoves(only []movegen.Turn) string {
	if len(only) == 0 {
		return ""
	}
	words := []string{" searchmoves"}
	for _, choice := range only {
		words = append(words, choice.String())
	}
	return strings.Join(words, " ")
}

// ChooseAmong is Choose where someone else, such as a server, says what is legal. An engine
// that asks for the legal turns is sent these, in place of the limits' Only. The choice
// comes back unchecked, as the engine wrote it, and the Answer has no Turn.
func (e *Engine) ChooseAmong(ctx context.Context, position movegen.Position, limits Limits, turns []string) (string, engine.Answer, error) {
	if e.wantsTurns() {
		limits.Only = nil
	}
	r, err := e.ask(ctx, position, &limits, turns)
	if stderr := e.Stderr(); err != nil && stderr != "" {
		err = fmt.Errorf("%w; its standard error ends with %q", err, stderr)
	}
	return r.best, r.Answer, err
}
