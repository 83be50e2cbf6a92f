package bot

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"
)

// lobbyTime keeps a seek alive, and finds the challenges that a silent stream hides.
const lobbyTime = 15 * time.Second

// lobby finds games, and gives up looking when the bot finishes.
type lobby struct {
	*Bot
	ladder
	declared     bool
	seek         *postedSeek
	outgoing     []challenge
	targets      map[identity]*target
	nextTarget   int
	leavingSince time.Time
	declines     chan string // the ids of its challenges, from the stream
}

type postedSeek struct{ SeekID, Secret string }

func (s *postedSeek) path() string { return pathOf("/lobby/seeks/{}?secret={}", s.SeekID, s.Secret) }

func newLobby(b *Bot) *lobby {
	return &lobby{Bot: b, declines: make(chan string, 4*MaxConcurrency), targets: map[identity]*target{}}
}

// take hears the account's stream.
func (l *lobby) take(e *event) {
	if e.ChallengeDeclined != nil {
		select {
		case l.declines <- e.ChallengeDeclined.ID:
		default: // the lobby has stopped looking
		}
	}
	if e.ChallengeDeclined != nil || e.ChallengeReceived != nil || e.GameStart != nil {
		l.wakeLobby.send()
	}
}

// load returns the games under way, how many more may begin now, and whether any may ever.
func (l *lobby) load() (active, room int, wantsMore bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	room = l.Concurrency - l.active
	if l.Games > 0 {
		room = min(room, l.Games-len(l.games))
	}
	return l.active, room, !l.finishing && (l.Games == 0 || len(l.games) < l.Games)
}

func (l *lobby) run(ctx context.Context) error {
	var pauses backoff
	for {
		_, _, wantsMore := l.load()
		var err error
		if wantsMore {
			err = l.look(ctx)
		} else {
			err = l.leave(ctx)
		}
		if statusOf(err) == http.StatusUnauthorized {
			return errBadToken
		}
		if active, _, _ := l.load(); !wantsMore && active == 0 && (err == nil || time.Since(l.leavingSince) > leaveTime) {
			l.sayGoodbye(err)
			return nil
		}
		pause := lobbyTime
		if err == nil {
			pauses = backoff{}
		} else {
			pause = min(pause, pauses.after(err))
			l.trouble(ctx, err)
		}
		if !sleep(ctx, pause, l.wakeLobby) {
			return context.Cause(ctx)
		}
	}
}

func (l *lobby) sayGoodbye(err error) {
	if err != nil {
		l.log("warning: leaving without the server's word, so it may still seat the bot: %v", err)
	}
	for _, c := range l.outgoing {
		if !l.target(c.Target.Bot).unknown {
			l.log("warning: the challenge to %v cannot be withdrawn, and stands for up to five minutes", c.Target.Bot)
		}
	}
}

type challengeList struct{ In, Out []challenge }

// look is one round of finding games. A step that fails does not hold up those that can do without it.
func (l *lobby) look(ctx context.Context) error {
	// Offers are read before games, so that one which has just become a game is counted.
	var challenges challengeList
	listing := l.Server.get(ctx, "/bot/challenges", &challenges)
	polling := l.pollSeek(ctx)
	if err := cmp.Or(l.listGames(ctx), listing); err != nil {
		return err
	}
	l.noteDeclines()
	l.outgoing = challenges.Out
	enrolling := l.enrol(ctx)
	_, room, wantsMore := l.load()
	if !wantsMore {
		return nil
	}
	room -= l.awaited()
	wanted, declining := l.declineUnwanted(ctx, challenges.In)
	// A seek gives way to everything else.
	if l.seek != nil && room-len(wanted) < 1 {
		return cmp.Or(l.withdrawSeek(ctx), enrolling, declining)
	}
	if l.seek != nil {
		room--
	}
	room, err := l.accept(ctx, wanted, room)
	if err == nil {
		room, err = l.challenge(ctx, room)
	}
	if room > 0 && l.Seek && l.seek == nil {
		err = cmp.Or(err, l.postSeek(ctx))
	}
	return cmp.Or(err, enrolling, declining, polling)
}

// enrol tells the server how many games to seat, and keeps the bot on the ladder.
func (l *lobby) enrol(ctx context.Context) error {
	if !l.declared {
		// An anonymous bot is refused, and has no limit but its own.
		err := l.Server.post(ctx, "/bot/capacity", map[string]int{"maxConcurrentGames": l.Concurrency}, nil)
		if mayPass(err) {
			return err
		}
		l.declared = true
	}
	if !l.Ladder {
		return nil
	}
	return l.stayOnLadder(ctx)
}

// unlessFinal returns an error that may pass. Any other ends the run, after the games under way.
func (l *lobby) unlessFinal(err error) error {
	if err == nil || mayPass(err) || statusOf(err) == http.StatusUnauthorized {
		return err
	}
	l.fail(err)
	return nil
}

func (l *lobby) declineUnwanted(ctx context.Context, challenges []challenge) (wanted []challenge, failure error) {
	for _, c := range challenges {
		objection := l.Filter.objection(&c)
		if objection == "" {
			wanted = append(wanted, c)
			continue
		}
		err := l.Server.post(ctx, pathOf("/bot/challenge/{}/decline", c.ID), nil, nil)
		if mayPass(err) {
			failure = err
		} else {
			l.log("declined %v at %v: %s", c.Challenger.Bot, c.TimeControl, objection)
		}
	}
	return wanted, failure
}

// accept takes challenges while there is room. The others wait for a game to end.
func (l *lobby) accept(ctx context.Context, challenges []challenge, room int) (int, error) {
	for _, c := range challenges {
		if room < 1 {
			break
		}
		err := l.Server.post(ctx, pathOf("/bot/challenge/{}/accept", c.ID), nil, nil)
		switch {
		case mayPass(err):
			return 0, err // the game may have begun all the same
		case err == nil:
			room--
			l.wakeLobby.send()
		}
	}
	return room, nil
}

func (l *lobby) postSeek(ctx context.Context) error {
	var seek postedSeek
	if err := l.Server.post(ctx, "/bot/seeks", terms{l.TimeControl, l.Rated}, &seek); err != nil {
		return l.unlessFinal(fmt.Errorf("cannot seek: %w", err))
	}
	l.seek = &seek
	l.log("seeking a game at %v", l.TimeControl)
	return nil
}

func (l *lobby) pollSeek(ctx context.Context) error {
	if l.seek == nil {
		return nil
	}
	var state struct{ Matched bool }
	err := l.Server.get(ctx, l.seek.path(), &state)
	if mayPass(err) {
		return err
	}
	if err != nil || state.Matched {
		l.seek = nil
	}
	return nil
}

func (l *lobby) withdrawSeek(ctx context.Context) error {
	if l.seek == nil {
		return nil
	}
	if err := l.Server.call(ctx, http.MethodDelete, l.seek.path(), nil, nil); mayPass(err) {
		return err
	}
	l.seek = nil
	l.wakeLobby.send()
	return nil
}

// leave stops all that brings games, and then looks for any that slipped in.
func (l *lobby) leave(ctx context.Context) error {
	if active, _, _ := l.load(); l.leavingSince.IsZero() || active > 0 {
		l.leavingSince = time.Now()
	}
	err := cmp.Or(l.leaveLadder(ctx), l.withdrawSeek(ctx))
	var challenges challengeList
	if len(l.outgoing) > 0 && l.Server.get(ctx, "/bot/challenges", &challenges) == nil {
		l.outgoing = challenges.Out
	}
	return cmp.Or(l.listGames(ctx), err)
}

func ratedWord(rated *bool) string {
	if rated != nil && *rated {
		return ", rated"
	}
	return ""
}
