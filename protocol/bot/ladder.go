package bot

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// ladderTime is how often the bot asks whether it is still on the ladder. The server takes it off after four
// losses on time, tells nobody, and may do so a while after the last, so no count of the bot's own would serve.
const ladderTime = time.Minute

// ladder is the bot's place on it.
type ladder struct {
	onLadder    bool      // perhaps, since an answer may have been lost
	confirmedAt time.Time // zero until it has joined
}

// profile is what anyone can see of a registered bot. A server without a database has none.
type profile struct{ OnLadder *bool }

func (s *Server) profileOf(ctx context.Context, bot identity) (p profile, err error) {
	err = s.get(ctx, pathOf("/bots/{}/{}", bot.Team, bot.Name), &p)
	return p, err
}

// stayOnLadder joins it, and does so again whenever the server does not confirm that the bot is on it.
func (l *lobby) stayOnLadder(ctx context.Context) error {
	news := "joined the ladder"
	if !l.confirmedAt.IsZero() {
		if time.Since(l.confirmedAt) < ladderTime {
			return nil
		}
		switch own, _ := l.Server.profileOf(ctx, l.me); {
		case own.OnLadder == nil:
			news = "" // to join twice does no harm
		case *own.OnLadder:
			l.confirmedAt = time.Now()
			return nil
		default:
			news = "the server took the bot off the ladder, as it does after four losses on time; joined it again"
		}
	}
	err := l.Server.post(ctx, "/bot/ladder/join", nil, nil)
	l.onLadder = l.onLadder || err == nil || mayPass(err)
	if statusOf(err) == http.StatusForbidden {
		err = fmt.Errorf("only a bot that is registered in a team can join the ladder: %w", err)
	}
	if err != nil {
		return l.unlessFinal(err)
	}
	l.confirmedAt = time.Now()
	if news != "" {
		l.log("%s", news)
	}
	return nil
}

func (l *lobby) leaveLadder(ctx context.Context) error {
	if !l.onLadder {
		return nil
	}
	if err := l.Server.post(ctx, "/bot/ladder/leave", nil, nil); mayPass(err) {
		return err
	}
	l.onLadder = false
	l.log("left the ladder")
	return nil
}
