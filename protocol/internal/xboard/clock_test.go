package xboard

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/internal/lines"
	"github.com/alea-chess/alea/search"
)

func TestClockOfTheNextSearch(t *testing.T) {
	const round = "usermove g1f3;usermove g8f6;usermove f3g1;usermove f6g8;"
	for _, c := range []struct {
		commands string
		want     search.Clock
	}{
		{"level 40 25+5 0", search.Clock{Remaining: 25 * time.Minute, TurnsToGo: 40}},
		{"level 40 2:30+5:00 0", search.Clock{Remaining: 150 * time.Second, TurnsToGo: 40}},
		{"level 0 0:30 0.5", search.Clock{Remaining: 30 * time.Second, Increment: time.Second / 2}},
		{"level 40 5 0;" + round + "time 700", search.Clock{Remaining: 7 * time.Second, TurnsToGo: 38}},
		{round + "level 20 1 0", search.Clock{Remaining: time.Minute, TurnsToGo: 20}},
		{round + "level 20 1 0;usermove e2e4", search.Clock{Remaining: time.Minute, TurnsToGo: 20}},
		{"usermove e2e4;level 20 1 0;usermove e7e5", search.Clock{Remaining: time.Minute, TurnsToGo: 20}},
		{round + "level 3 1 0;" + round, search.Clock{Remaining: time.Minute, TurnsToGo: 1}},
		{round + "level 3 1 0;" + round + round, search.Clock{Remaining: time.Minute, TurnsToGo: 2}},
		{round + "level 20 1 0;undo;undo;undo", search.Clock{Remaining: time.Minute, TurnsToGo: 2}},
		{round + "level 20 1 0;time 5;new", search.Clock{Remaining: time.Minute, TurnsToGo: 20}},
		{round + "level 20 1 0;setboard k7/8/8/8/8/8/8/K7 w", search.Clock{Remaining: time.Minute, TurnsToGo: 20}},
	} {
		s := newTestSession(nil)
		var got search.Clock
		s.think = func(_ context.Context, state movegen.State, limits search.Limits) movegen.Turn {
			got = *limits.Clock
			return randomTurns(rand.New(rand.NewPCG(1, 1)))(state)
		}
		c.want.Overhead = s.Settings.Overhead
		said := s.tell(strings.Split("force;"+strings.TrimSuffix(c.commands, ";")+";go", ";")...)
		if got != c.want || strings.Contains(said, "Error") || strings.Contains(said, "Illegal") {
			t.Errorf("%s: %+v, want %+v\n%s", c.commands, got, c.want, said)
		}
	}
}

func TestOneSearchAnswersWhateverElseArrives(t *testing.T) {
	for command, want := range map[string]string{
		"cores 2": "", "memory 2": "", "go": "", "option Skill Level=3": "",
		"cores 0": "Error (option Threads", "fly": "Error (unknown command)", "remove": "Error (there are only", "variant shogi": "Error (unknown variant",
	} {
		s, searches := newTestSession(nil), 0
		s.think = func(ctx context.Context, state movegen.State, _ search.Limits) movegen.Turn {
			searches++
			<-ctx.Done()
			return randomTurns(rand.New(rand.NewPCG(1, 1)))(state)
		}
		input := make(chan lines.Command)
		go lines.Read(t.Context(), strings.NewReader("go\n"+command+"\n?"), input)
		if err := s.serve(input); err != nil {
			t.Fatal(err)
		}
		if said := s.said.String(); searches != 1 || strings.Count(said, "\nmove ") != 1 || !strings.Contains(said, want) {
			t.Errorf("%s: %d searches\n%s", command, searches, said)
		}
		if strings.HasPrefix(command, "option") && s.Settings.Handicap() != search.MaxSkill-3 {
			t.Errorf("%s was lost", command)
		}
	}
}
