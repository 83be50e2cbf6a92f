package main

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/alea-chess/alea/search/stats"
)

// sample holds one game's part of the normal equations.
type sample struct {
	squares  [numbers * numbers]float64
	products [numbers]float64
}

func (s *sample) add(x [numbers]float64, y float64) {
	floats.AddScaled(s.products[:], y, x[:])
	for n := range x {
		floats.AddScaled(s.squares[n*numbers:][:numbers], x[n], x[:])
	}
}

func (s *sample) equations() (*mat.Dense, *mat.VecDense) {
	return mat.NewDense(numbers, numbers, s.squares[:]), mat.NewVecDense(numbers, s.products[:])
}

// regress returns the coefficients of least squares. Their margins come from each
// game's pull on them, since games are independent and the turns of one are not.
func regress(samples []sample) (coefficients [numbers]estimate, err error) {
	var all sample
	for _, s := range samples {
		floats.Add(all.squares[:], s.squares[:])
		floats.Add(all.products[:], s.products[:])
	}
	var inverse mat.Dense
	var best, rest, pull mat.VecDense
	squares, products := all.equations()
	if err := inverse.Inverse(squares); err != nil {
		return coefficients, err
	}
	best.MulVec(&inverse, products)
	for _, s := range samples {
		squares, products := s.equations()
		rest.MulVec(squares, &best)
		rest.SubVec(products, &rest)
		pull.MulVec(&inverse, &rest)
		for n, c := range coefficients {
			coefficients[n] = estimate{best.AtVec(n), math.Hypot(c.margin, stats.Normal95*pull.AtVec(n))}
		}
	}
	return coefficients, nil
}
