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

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/search"
)

// Engine is what searches for a Service. Its methods may be called at the same time.
type Engine interface {
	Offer() Offer
	Choose(ctx context.Context, p movegen.Position, skill Skill, limits client.Limits) (client.Answer, error)
	// Search is an analysis.Engine at full strength. The limits have a MoveTime, or Nodes.
	Search(ctx context.Context, p movegen.Position, limits search.Limits, progress func(search.Report)) (search.Report, error)
}

// Offer is what an engine can do.
type Offer struct {
	Name       string
	Variants   []movegen.Variant
	Levels     bool
	HouseRules bool // whether it takes rules that it has not met
	// Weights, unless nil, returns those with which it would search a game now.
	Weights func(movegen.Variant) *eval.Weights
}

// BuiltinWeights is the Weights of an engine that is this very program.
func BuiltinWeights(v movegen.Variant) *eval.Weights { return eval.Builtin(v, eval.Auto) }

// Skill is a level, and the seed of its errors.
type Skill struct{ Level, Seed int }

// Service answers requests, any number at a time.
type Service struct {
	engine         Engine
	cubes, studies slots

	diceMutex sync.Mutex
	dice      *rand.Rand
}

// New returns a Service whose dice follow from a seed.
func New(engine Engine, seed uint64) *Service {
	return &Service{engine: engine, cubes: make(slots, slotsOfAKind), studies: make(slots, slotsOfAKind), dice: rand.New(rand.NewPCG(seed, 0))}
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
