package mock

import (
	"net/http"
	"slices"
	"time"
)

const (
	ladderRival = "ladder rival"
	// parkAfter losses on time in a row take the bot off the ladder, once the last has been rated.
	parkAfter  = 4
	ratingTime = time.Minute
)

// OnLadder reports whether the bot would be paired.
func (s *Server) OnLadder() (on bool) {
	s.locked(func() { on = s.onLadder })
	return on
}

// pair fills the bot's room with games of the ladder.
func (s *Server) pair() {
	for s.onLadder && s.hasRoom() && (s.LadderGames == 0 || len(s.games) < s.LadderGames) {
		t := Terms{Initial: 300, Increment: 3, Rated: true}
		if s.Ladder != nil {
			t = s.Ladder(len(s.games))
		}
		s.startGame(t, ladderRival)
	}
}

// rate parks the bot, without a word, if it seems to be gone.
func (s *Server) rate(g *game) {
	if g.opponent != ladderRival {
		return
	}
	s.timeLosses++
	if g.termination != "Timeout" || g.winner == g.Side {
		s.timeLosses = 0
	}
	if s.timeLosses >= parkAfter && s.onLadder {
		s.onLadder = false
		s.counts["times parked"]++
	}
}

// addProfileRoutes adds those that only a server with an archive has.
func (s *Server) addProfileRoutes() {
	if s.NoArchive {
		return
	}
	s.route("GET /leaderboard", public, func(*http.Request) (int, any) {
		return http.StatusOK, object{"category": "blitz", "leaders": []object{}}
	})
	s.route("GET /bots/{team}/{name}", public, func(r *http.Request) (int, any) {
		team, name := r.PathValue("team"), r.PathValue("name")
		isOwn := team == botTeam && name == botName && !s.Anonymous
		if !isOwn && !slices.Contains([]string{"shy", "busy", "lazy", "away"}, team) {
			return http.StatusNotFound, nil
		}
		return http.StatusOK, object{"team": team, "name": name, "onLadder": isOwn && s.onLadder}
	})
}
