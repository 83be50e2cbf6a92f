package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
)

// history is a game of triple as a server gives it.
type history struct {
	GameID      string
	Players     struct{ White, Black historyPlayer }
	Rated       *bool
	TimeControl struct {
		Unlimited            *struct{}
		SuddenDeath, Fischer *struct{ InitialSeconds, IncrementSeconds int }
		PerMove              *struct{ SecondsPerMove int }
	}
	Result      *int // for White: 1, 0 or -1
	Termination string
	FinishedAt  string
	InitialDFEN *string
	Turns       []historyTurn
}

type historyPlayer struct {
	Kind, Name string
	Rating     float64
}

type historyTurn struct {
	ActiveColor string
	Dice        []int
	Moves       []string // none for a pass
	FENAfter    string
}

var coordinateMove = regexp.MustCompile(`(?i)^([a-h][1-8]){2}[nbrq]?$`)

// games replays a history. The server's rules may differ from ours, so where they part
// one game ends, and another begins at the server's position after that turn.
func (h *history) games(line int) ([]*Game, *GameError) {
	state, err := h.check()
	if err != nil {
		return nil, &GameError{Line: line, Err: err}
	}
	g := &Game{Start: state, Tags: h.tags()}
	games := []*Game{g}
	warn := func(format string, args ...any) { g.Warnings = append(g.Warnings, faultAt(line, format, args...)) }
	if _, ok := h.finished(); !ok && h.FinishedAt != "" {
		warn(`"finishedAt" is %.40q, which is no time such as 2026-01-31T21:05:00Z, so the game has no date`, h.FinishedAt)
	}
	for i, turn := range h.Turns {
		isLast := i == len(h.Turns)-1
		entries, err := turn.play(&state, isLast && h.Termination != "king_captured")
		g.Entries = append(g.Entries, entries...)
		if err != nil {
			text := fmt.Sprintf("%s %s is not by Alea's rules: %v", TurnNumber(&state), turn, err)
			warn("%s", text)
			if len(g.Entries) == 0 {
				g.Comment = strings.TrimSpace(g.Comment + " " + text)
			} else {
				g.Entries[len(g.Entries)-1].Comment = text
			}
		}
		if isLast || (err == nil && state.Phase() != movegen.Over) {
			continue
		}
		next, err := resume(turn.FENAfter)
		if err != nil {
			warn("the turns after the first %d are left out: fenAfter: %v", i+1, err)
			break
		}
		warn("the server's game goes on as the next game, from %s", TurnNumber(&next))
		g.Result, g.Tags = state.Result(), append(g.Tags, Tag{"Part", strconv.Itoa(len(games))})
		state, g = next, &Game{Start: next, Tags: h.tags()}
		games = append(games, g)
	}
	if len(games) > 1 {
		g.Tags = append(g.Tags, Tag{"Part", strconv.Itoa(len(games))})
	}
	g.Result, g.Tags = cmp.Or(state.Result(), h.result()), append(g.Tags, h.endingTags()...)
	if given := h.result(); given != movegen.Unfinished && given != g.Result {
		warn("the result is given as %v, but the game ends %v by %v", given, g.Result, state.Ending())
	}
	return games, nil
}

// check finds what no rules would explain, and returns the start.
func (h *history) check() (movegen.State, error) {
	start := movegen.Start(movegen.Triple)
	switch {
	case h.Turns == nil:
		return start, notAHistory(`"turns"`)
	case h.InitialDFEN == nil: // it may have its start under another name
		return start, notAHistory(`"initialDfen"`)
	case len(h.Turns) > 1 && !slices.ContainsFunc(h.Turns, func(t historyTurn) bool { return t.Moves != nil }):
		return start, notAHistory(`"moves" in its turns`)
	case h.Result != nil && (*h.Result < -1 || *h.Result > 1):
		return start, fmt.Errorf(`"result" is 1, 0 or -1, not %d`, *h.Result)
	}
	for i, turn := range h.Turns {
		if len(turn.Dice) != 3 || slices.Min(turn.Dice) < 1 || slices.Max(turn.Dice) > 6 {
			return start, fmt.Errorf(`turn %d: "dice" must be three numbers from 1 to 6`, i+1)
		}
		if !slices.Contains([]string{"", "white", "black"}, strings.ToLower(turn.ActiveColor)) {
			return start, fmt.Errorf(`turn %d: "activeColor" is White or Black, not %.40q`, i+1, turn.ActiveColor)
		}
		if len(turn.Moves) > len(turn.Dice) {
			return start, fmt.Errorf("turn %d has more moves than dice", i+1)
		}
		for _, move := range turn.Moves {
			if !coordinateMove.MatchString(move) {
				return start, fmt.Errorf("turn %d: %.40q is no move such as e2e4", i+1, move)
			}
		}
	}
	if *h.InitialDFEN == "" {
		return start, nil
	}
	start, err := resume(*h.InitialDFEN)
	if err != nil {
		return start, fmt.Errorf("initialDfen: %w", err)
	}
	return start, nil
}

func notAHistory(missing string) error {
	return fmt.Errorf("this JSON has no %s: a game's history is what the server gives for /games/ID/history", missing)
}

// resume reads a position from which the server played on, whatever its half-move clock says.
func resume(dfen string) (movegen.State, error) {
	fields := strings.Fields(dfen)
	fields = fields[:min(len(fields), 6)]
	state, err := movegen.ParseFEN(movegen.Triple, strings.Join(fields, " "))
	if err != nil || state.Ending() != movegen.FiftyMoves {
		return state, err
	}
	fields[4] = "0"
	return movegen.ParseFEN(movegen.Triple, strings.Join(fields, " "))
}

func (t historyTurn) roll() string {
	return fmt.Sprintf("roll:%d%d%d", t.Dice[0], t.Dice[1], t.Dice[2])
}

func (t historyTurn) String() string {
	return t.roll() + " " + cmp.Or(strings.Join(t.Moves, " "), "pass")
}

// play plays the whole turn, or nothing. One that the clock or a player cut short may end at any step.
func (t historyTurn) play(s *movegen.State, mayBeCut bool) (entries []Entry, err error) {
	next, mover := *s, s.Side()
	if t.ActiveColor != "" && !strings.EqualFold(t.ActiveColor, mover.String()) {
		return nil, fmt.Errorf("it is %v's turn", mover)
	}
	for token := range strings.FieldsSeq(t.String()) {
		if len(entries) > 0 && !next.IsToAct(mover) {
			return nil, fmt.Errorf("the turn is over before %s", token)
		}
		st, err := next.ParseStep(token)
		if err != nil && token == "pass" && mayBeCut {
			break
		}
		if err != nil {
			return nil, err
		}
		next.Play(st)
		entries = append(entries, Entry{Step: st})
	}
	isCut := next.IsToAct(mover)
	if isCut && !mayBeCut {
		return nil, errors.New("more dice could be spent")
	}
	theirs, err := resume(t.FENAfter)
	if err == nil && !isCut && theirs.Diagram() != next.Diagram() {
		return nil, fmt.Errorf("it does not lead to %s", theirs.FEN())
	}
	*s = next
	return entries, nil
}

func (h *history) result() movegen.Result {
	if h.Result == nil || h.Termination == "aborted" {
		return movegen.Unfinished
	}
	return [...]movegen.Result{movegen.BlackWins, movegen.Draw, movegen.WhiteWins}[*h.Result+1]
}

// finished reads the time also as databases and other programs write it again.
func (h *history) finished() (at time.Time, ok bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05"} {
		if at, err := time.Parse(layout, strings.Replace(h.FinishedAt, " ", "T", 1)); err == nil {
			return at, true
		}
	}
	return at, false
}

func (h *history) tags() (tags []Tag) {
	add := func(name, value string) {
		if value != "" {
			tags = append(tags, Tag{name, fmt.Sprintf("%.255s", oneLine(value))})
		}
	}
	if h.Rated != nil {
		add("Event", map[bool]string{true: "Rated game", false: "Casual game"}[*h.Rated])
	}
	if finished, ok := h.finished(); ok {
		add("Date", finished.UTC().Format("2006.01.02"))
		add("EndTime", finished.UTC().Format(time.TimeOnly))
	}
	for i, player := range []historyPlayer{h.Players.White, h.Players.Black} {
		side := [...]string{"White", "Black"}[i]
		add(side, cmp.Or(player.Name, player.Kind))
		if player.Rating > 0 {
			add(side+"Elo", fmt.Sprintf("%.0f", player.Rating))
		}
	}
	add("GameId", h.GameID)
	switch c := h.TimeControl; {
	case c.Fischer != nil:
		add("TimeControl", fmt.Sprintf("%d+%d", c.Fischer.InitialSeconds, c.Fischer.IncrementSeconds))
	case c.SuddenDeath != nil:
		add("TimeControl", strconv.Itoa(c.SuddenDeath.InitialSeconds))
	case c.PerMove != nil:
		add("TimeControl", fmt.Sprintf("1/%d", c.PerMove.SecondsPerMove))
	case c.Unlimited != nil:
		add("TimeControl", "-")
	}
	return tags
}

// endingTags gives PGN's word for the ending, and the server's.
func (h *history) endingTags() []Tag {
	if h.Termination == "" {
		return nil
	}
	standard := cmp.Or(map[string]string{"timeout": "time forfeit", "aborted": "abandoned"}[h.Termination], "normal")
	return []Tag{{"Termination", standard}, {"Reason", fmt.Sprintf("%.255s", strings.ReplaceAll(oneLine(h.Termination), "_", " "))}}
}
