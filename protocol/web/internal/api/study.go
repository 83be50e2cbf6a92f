package api

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/search/study"
)

const (
	maxStudied = 16
	// maxStudyTime is for each game.
	maxStudyTime = 10 * time.Minute
	// studyReportInterval is the least time between two reports.
	studyReportInterval = time.Second
)

type studyRequest struct {
	Variants []string `json:"variants"`
	Time     float64  `json:"time"`  // for each game
	Games    uint32   `json:"games"` // of each, unless the time ends first; 0 for no limit
	Seed     uint64   `json:"seed"`
}

// studyReport is all that has been found so far.
type studyReport struct {
	Done     float64         `json:"done"`
	Results  []*study.Result `json:"results"`
	Fragment string          `json:"fragment"`
	Page     string          `json:"page"`
}

// studied is one game of a study under way.
type studied struct {
	design study.Design
	runner *study.Runner
	trials []study.Trial
	spent  time.Duration
}

// study shares its time among the games, so that each report compares them all.
func (s *Service) study(c *call, r *studyRequest) (any, error) {
	each := milliseconds(r.Time)
	if len(r.Variants) < 1 || len(r.Variants) > maxStudied || each < time.Millisecond || each > maxStudyTime {
		return nil, fmt.Errorf("a study takes 1 to %d games, and a time from 1 to %d ms for each", maxStudied, maxStudyTime.Milliseconds())
	}
	if err := s.studies.Acquire(c, 1); err != nil {
		return nil, err
	}
	defer s.studies.Release(1)
	games, err := r.games(s.engines.Weights)
	if err != nil {
		return nil, err
	}
	done := func(g *studied) float64 {
		share := float64(g.spent) / float64(each)
		if r.Games > 0 {
			return max(share, float64(len(g.trials))/float64(r.Games))
		}
		return share
	}
	nextReport := time.Now().Add(studyReportInterval)
	for {
		behind := slices.MinFunc(games, func(a, b *studied) int { return cmp.Compare(done(a), done(b)) })
		if done(behind) >= 1 || len(behind.trials) == study.MaxTrials {
			return reportOn(games, 1), nil
		}
		began := time.Now()
		if len(behind.trials) > 0 && began.After(nextReport) {
			c.send(reportOn(games, done(behind)))
			// Summing up many games takes time, of which it gets a tenth at most.
			nextReport, began = time.Now().Add(max(studyReportInterval, 10*time.Since(began))), time.Now()
		}
		trial, err := behind.runner.Play(c, len(behind.trials))
		if err != nil {
			return nil, err
		}
		behind.trials, behind.spent = append(behind.trials, trial), behind.spent+max(time.Since(began), time.Microsecond)
	}
}

func (r *studyRequest) games(weights *engine.Weights) (games []*studied, err error) {
	for _, spec := range r.Variants {
		v, err := ParseVariant(spec)
		if err != nil {
			return nil, err
		}
		g := &studied{design: study.Design{Weights: weights.For(v), Trained: !weights.Borrows(v), Seed: r.Seed}}
		g.runner, err = study.NewRunner(g.design)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}

func reportOn(games []*studied, done float64) studyReport {
	var results []*study.Result
	for _, g := range games {
		results = append(results, study.Summarise(g.design, g.trials))
	}
	return studyReport{done, results, report.StudyFragment(results), report.StudyPage(results)}
}
