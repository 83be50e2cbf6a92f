// Package api answers the page's requests. It keeps no game and knows no
// transport: a request is a route and JSON, and an answer is a series of values.
package api

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
)

// Service answers requests, any number at a time.
type Service struct {
	engines *engine.Pool
	offer   engine.Offer
	// These bound the work that the Service does itself, as the pool bounds the searches.
	cubes, studies *semaphore.Weighted

	diceMutex sync.Mutex
	dice      *rand.Rand
}

const mostOfAKind = 2

// New returns a Service whose dice follow from a seed, once it has seen an engine start.
// Every route uses the pool's weights.
func New(ctx context.Context, engines *engine.Pool, seed uint64) (*Service, error) {
	offer, err := engines.Offer(ctx)
	if err != nil {
		return nil, err
	}
	return &Service{
		engines: engines, offer: offer, cubes: semaphore.NewWeighted(mostOfAKind), studies: semaphore.NewWeighted(mostOfAKind),
		dice: rand.New(rand.NewPCG(seed, 0)),
	}, nil
}

// checkGame tells a game that the engine does not play from a failure of the engine.
func (s *Service) checkGame(v movegen.Variant) error {
	if !s.offer.Plays(v) {
		return fmt.Errorf("%s does not play %s", s.offer.Name, v.Name())
	}
	return nil
}

// search is an analysis.Engine.
func (s *Service) search(ctx context.Context, p movegen.Position, limits search.Limits, progress func(search.Report)) (search.Report, error) {
	if err := s.checkGame(p.Start.Variant()); err != nil {
		return search.Report{}, err
	}
	return s.engines.Search(ctx, p, limits, progress)
}

// handler answers a request. It returns its last message, and may send others before.
type handler func(s *Service, ctx context.Context, body []byte, send func(any)) (any, error)

var handlers = map[string]handler{
	"about":    decoding((*Service).about),
	"rules":    decoding((*Service).rules),
	"view":     decoding((*Service).view),
	"replay":   decoding((*Service).replay),
	"roll":     decoding((*Service).roll),
	"read":     decoding((*Service).read),
	"choose":   decoding((*Service).choose),
	"analyse":  decoding((*Service).analyse),
	"review":   decoding((*Service).review),
	"reviewer": decoding((*Service).reviewer),
	"cube":     decoding((*Service).cube),
	"study":    decoding((*Service).study),
	"judge":    decoding((*Service).judge),
	"summary":  decoding((*Service).summary),
	"puzzles":  decoding((*Service).puzzles),
	"load":     decoding((*Service).load),
	"save":     decoding((*Service).save),
	"import":   decoding((*Service).importFile),
	"export":   decoding((*Service).export),
}

// Routes returns the names of the requests.
func Routes() []string { return slices.Sorted(maps.Keys(handlers)) }

// Call answers a request for one of the Routes.
func (s *Service) Call(ctx context.Context, route string, body []byte, send func(any)) (any, error) {
	handle := handlers[route]
	if handle == nil {
		return nil, fmt.Errorf("there is no route %.40q", route)
	}
	return handle(s, ctx, body, send)
}

// call is one request being answered.
type call struct {
	context.Context
	send func(any)
}

func decoding[Request any](handle func(*Service, *call, *Request) (any, error)) handler {
	return func(s *Service, ctx context.Context, body []byte, send func(any)) (any, error) {
		request := new(Request)
		if err := json.Unmarshal(body, request); err != nil {
			return nil, fmt.Errorf("the request is no JSON of the right form: %w", err)
		}
		return handle(s, &call{Context: ctx, send: send}, request)
	}
}
