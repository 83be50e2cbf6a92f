package bot

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	// restTime is how long a bot that declined is left in peace.
	restTime = time.Minute
	// answerTime is how long room is kept for a game with a bot that is connected. Its challenge stands for five minutes.
	answerTime = time.Minute
)

// target is what this run has learned of a bot that it challenges.
type target struct {
	declinedAt time.Time
	awaitedAt  time.Time // when it was challenged, unless it was not connected
	seen       bool      // whether it has ever been connected
	unknown    bool      // whether the server seems to have no such bot
}

// noteDeclines looks up the targets among the challenges that were open in the last round.
func (l *lobby) noteDeclines() {
	for len(l.declines) > 0 {
		id := <-l.declines
		for _, c := range l.outgoing {
			if c.ID == id {
				l.target(c.Target.Bot).declinedAt = time.Now()
				l.log("%v did not take the challenge", c.Target.Bot)
			}
		}
	}
}

func (l *lobby) target(bot identity) *target {
	if l.targets[bot] == nil {
		l.targets[bot] = new(target)
	}
	return l.targets[bot]
}

// awaited counts the challenges that may become games at any moment.
func (l *lobby) awaited() (n int) {
	for _, c := range l.outgoing {
		if time.Since(l.target(c.Target.Bot).awaitedAt) < answerTime {
			n++
		}
	}
	return n
}

func identityOf(fullName string) identity {
	team, name, _ := strings.Cut(fullName, "/")
	return identity{team, name}
}

// challenge goes round the targets, with one challenge open to each at most.
func (l *lobby) challenge(ctx context.Context, room int) (int, error) {
	for i := 0; i < len(l.Challenge) && room > 0 && !l.isFinishing(); i++ {
		bot := identityOf(l.Challenge[l.nextTarget%len(l.Challenge)])
		l.nextTarget++
		t := l.target(bot)
		if time.Since(t.declinedAt) < restTime || slices.ContainsFunc(l.outgoing, func(c challenge) bool { return c.Target.Bot == bot }) {
			continue
		}
		var made struct {
			challenge
			TargetOnline *bool
		}
		t.awaitedAt = time.Now() // also if the answer is lost
		err := l.Server.post(ctx, "/bot/challenge", struct {
			identity
			terms
		}{bot, terms{l.TimeControl, l.Rated}}, &made)
		switch {
		case statusOf(err) == http.StatusTooManyRequests:
			return room, err
		case statusOf(err) == http.StatusConflict:
			continue
		case err != nil:
			return 0, l.unlessFinal(fmt.Errorf("cannot challenge %v: %w", bot, err))
		}
		l.outgoing = append(l.outgoing, made.challenge)
		l.log("challenged %v at %v%s; the challenger always has White", bot, l.TimeControl, ratedWord(&made.Rated))
		if made.TargetOnline == nil || *made.TargetOnline {
			t.seen, t.unknown = true, false
			room--
		} else {
			l.noteAbsence(ctx, bot)
		}
	}
	return room, nil
}

// noteAbsence ends a run that has nothing to look for but games with bots that do not exist.
func (l *lobby) noteAbsence(ctx context.Context, bot identity) {
	t := l.target(bot)
	t.awaitedAt, t.unknown = time.Time{}, !t.seen && l.isUnregistered(ctx, bot)
	mayAnswer := func(fullName string) bool { return !l.target(identityOf(fullName)).unknown }
	switch {
	case !t.unknown:
		l.log("%v is not connected; it has five minutes to find the challenge, and other games do not wait for it", bot)
	case l.Ladder || l.Seek || slices.ContainsFunc(l.Challenge, mayAnswer):
		l.log("warning: %v is neither connected nor registered: check its name", bot)
	default:
		l.fail(fmt.Errorf("cannot challenge %v: no bot of that name is connected or registered", bot))
	}
}

// isUnregistered reports whether a bot lacks the profile that it should have.
// Anonymous bots have none, and nor has anyone on a server without a leaderboard.
func (l *lobby) isUnregistered(ctx context.Context, bot identity) bool {
	if bot.Team == "anon" {
		return false
	}
	_, err := l.Server.profileOf(ctx, bot)
	return statusOf(err) == http.StatusNotFound && l.Server.get(ctx, "/leaderboard", nil) == nil
}
