package bot

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// record is what the bot has seen of a game. It stands in where a server keeps no histories.
type record struct {
	mutex sync.Mutex
	state *gameState
	start string // the position, if it was seen
	turns []playedTurn
	dice  []int // of the turn under way
	end   *ending
	// whole is whether the stream has told of the end, and so of every turn.
	whole bool
}

func (r *record) take(e *event) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case e.Snapshot != nil:
		state := &e.Snapshot.State
		r.turns, r.dice, r.state = e.Snapshot.History, nil, cmp.Or(r.state, state)
		if len(r.turns) == 0 {
			r.start = state.DFEN
		}
		if state.Status.Ended != nil {
			r.end, r.whole = cmp.Or(state.Status.Ended.Over, r.end), true
		}
		if position, err := readDFEN(state.DFEN); err == nil && len(position.Steps) > 0 {
			r.dice = position.Steps[0].Faces()
		}
	case e.DiceRolled != nil:
		r.dice = e.DiceRolled.Dice
	case e.TurnPlayed != nil && r.dice != nil:
		e.TurnPlayed.Dice, r.dice = r.dice, nil
		r.turns = append(r.turns, e.TurnPlayed.playedTurn)
	case e.GameEnded != nil:
		r.end, r.whole = e.GameEnded.Over, true
	}
}

func (r *record) see(state *gameState) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.state = state
	if state.Status.Ended != nil {
		r.end = cmp.Or(r.end, state.Status.Ended.Over)
	}
}

func (r *record) isOver() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.whole
}

func (r *record) sawEnd() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.whole || (r.state != nil && r.state.Status.Ended != nil)
}

// history writes the record as the server would have. It is nil if nothing was seen.
func (r *record) history(id string) json.RawMessage {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.state == nil {
		return nil
	}
	h := map[string]any{
		"gameId": id, "players": r.state.Players, "rated": r.state.Rated, "timeControl": r.state.TimeControl,
		"finishedAt": time.Now(), "initialDfen": r.start, "turns": append([]playedTurn{}, r.turns...),
	}
	if r.end != nil {
		h["result"] = 0
		if win := r.end.Result.Win; win != nil {
			h["result"] = map[string]int{white: 1, black: -1}[win.Side]
		}
		h["termination"] = cmp.Or(map[string]string{"KingCaptured": "king_captured"}[r.end.Termination], strings.ToLower(r.end.Termination))
	}
	text, _ := json.Marshal(h) // which takes all of these
	return text
}

const won, drawn, lost = "won", "drawn", "lost"

// store writes the game's file, and returns how the game went, or "" if it only vanished.
func (g *game) store(ctx context.Context) (outcome string) {
	history, err := g.fetchHistory(ctx)
	// While the server may yet give it, the next run asks again.
	isFinal := !mayPass(err)
	parts, unreadable := readHistory(history)
	if err != nil || unreadable != nil {
		g.log("it is stored as far as the bot saw it, for want of its history: %v", cmp.Or(err, unreadable))
		parts, unreadable = readHistory(g.record.history(g.id))
	}
	if unreadable != nil {
		g.log("there is nothing to store: %v", unreadable)
	} else {
		outcome, err = g.write(parts)
		if err != nil {
			g.fail(err)
			return outcome
		}
	}
	if isFinal {
		g.archive.end(g.fileName)
	}
	if history == nil && !g.record.sawEnd() {
		return ""
	}
	return outcome
}

// fetchHistory allows the server a moment to put a game into its archive.
func (g *game) fetchHistory(ctx context.Context) (history json.RawMessage, err error) {
	for tries := 1; ; tries++ {
		err = insist(ctx, leaveTime/2, func() error { return g.Server.get(ctx, g.path("/games/{}/history"), &history) })
		if err != nil && !g.record.isOver() {
			g.catchUp(ctx)
		}
		if statusOf(err) != http.StatusNotFound || tries == 3 || !sleep(ctx, time.Second, nil) {
			return history, err
		}
	}
}

// catchUp reads the first line of a new stream, which has all the turns that a silent one kept back.
func (g *game) catchUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, pollTime)
	defer cancel()
	_ = insist(ctx, pollTime, func() error {
		return g.Server.stream(ctx, g.path("/bot/game/stream/{}"), func() {}, func(e *event) {
			g.record.take(e)
			cancel()
		})
	})
}

// readHistory returns several games for one that leaves our rules.
func readHistory(history []byte) (parts []*pgn.Game, err error) {
	for part, err := range pgn.NewReader(bytes.NewReader(history), movegen.Triple).All() {
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if parts == nil {
		return nil, errors.New("no game was found")
	}
	return parts, nil
}

func (g *game) write(parts []*pgn.Game) (outcome string, err error) {
	var text strings.Builder
	for _, part := range parts {
		for _, warning := range part.Warnings {
			g.log("%v", warning.Err)
		}
		part.Tags = append(part.Tags, pgn.Tag{Name: "Site", Value: g.Server.address.String()})
		for i := range part.Tags {
			part.Tags[i].Value = g.Server.conceal(part.Tags[i].Value)
		}
		g.annotate(part)
		text.WriteString(part.String())
	}
	last := parts[len(parts)-1]
	switch {
	case last.Result == movegen.Unfinished:
		outcome = "no result"
	case last.Result == movegen.Draw:
		outcome = drawn
	case (last.Result == movegen.WhiteWins) == (g.seat == white):
		outcome = won
	default:
		outcome = lost
	}
	file, err := g.archive.save(g.fileName, text.String())
	if err != nil {
		return outcome, fmt.Errorf("game %s cannot be stored: %w", g.id, err)
	}
	g.log("%s (%s); stored in %s", outcome, cmp.Or(last.Tag("Reason"), "no reason given"), file)
	return outcome, nil
}

// noteKey names a position after its roll.
type noteKey struct {
	key    uint64
	number int
}

func keyOf(s *movegen.State) noteKey { return noteKey{s.Key(), s.MoveNumber()} }

// annotate adds what the engine said of its turns.
func (g *game) annotate(part *pgn.Game) {
	state := part.Start
	for i, entry := range part.Entries {
		state.Play(entry.Step)
		c, ok := g.notes[keyOf(&state)]
		if last := i + len(c.moves); ok && entry.Step.Type() == movegen.Roll && last < len(part.Entries) {
			e := &part.Entries[last]
			e.HasScore, e.Score, e.Depth, e.Time = c.HasScore, c.Score, c.Depth, c.time
		}
	}
}
