package api

import (
	"fmt"

	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/cube"
)

type cubeRequest struct {
	timedRequest
	Nodes uint64     `json:"nodes"`
	Owner cube.Owner `json:"owner"`
}

// cube sends the decision of each depth.
func (s *Service) cube(c *call, r *cubeRequest) (any, error) {
	p, err := r.Game.position()
	if err != nil {
		return nil, err
	}
	limits := search.Limits{Nodes: r.Nodes}
	limits.MoveTime, err = s.moveTime(&r.timedRequest)
	if err != nil {
		return nil, err
	}
	if limits.MoveTime == 0 && limits.Nodes == 0 {
		return nil, fmt.Errorf("%w, unless nodes is given", errMoveTime)
	}
	if err := s.cubes.Acquire(c, 1); err != nil {
		return nil, err
	}
	defer s.cubes.Release(1)
	ctx, cancel := s.bounded(c, limits)
	defer cancel()
	return cube.DecideWith(ctx, s.engines.Weights.For(p.Start.Variant()), p.State(), r.Owner, limits, func(d *cube.Decision) { c.send(d) })
}
