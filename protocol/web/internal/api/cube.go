package api

import (
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/cube"
)

type cubeRequest struct {
	timedRequest
	Owner cube.Owner `json:"owner"`
}

// cube sends the decision of each depth.
func (s *Service) cube(c *call, r *cubeRequest) (any, error) {
	p, err := r.Game.position()
	if err != nil {
		return nil, err
	}
	var limits search.Limits
	limits.MoveTime, err = s.moveTime(&r.timedRequest)
	if err != nil {
		return nil, err
	}
	if limits.MoveTime == 0 {
		return nil, errMoveTime
	}
	if err := s.cubes.Acquire(c, 1); err != nil {
		return nil, err
	}
	defer s.cubes.Release(1)
	return cube.DecideWith(c, s.engines.Weights.For(p.Start.Variant()), p.State(), r.Owner, limits, func(d *cube.Decision) { c.send(d) })
}
