package match

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/protocol/engine"
)

// remoteEngine is an Engine as a job describes it to workers: with no command and no path.
type remoteEngine struct {
	Name    string `json:"name"`
	Builtin string `json:"builtin,omitempty"`
	Limit   Limit  `json:"limit"`
	// Options are numbers, switches and choices from the engine's own lists.
	Options []Option `json:"options,omitempty"`
	// Digests stand for the other options, by their names in lower case. A worker has its own values for them.
	Digests map[string]string `json:"digests,omitempty"`
	build
}

// build is what an engine's bench command says of it. An engine without one has the zero build.
type build struct {
	Bench   string `json:"bench,omitempty"`
	Weights string `json:"weights,omitempty"`
}

const benchTime = 2 * time.Minute

var (
	benchLine   = regexp.MustCompile(`(?mi)^(?:total|nodes searched)\s*:?\s*(\d+)`)
	weightsLine = regexp.MustCompile(`(?m)^weights\s+(\w+)`)
)

// inspector describes engines, and runs each command's bench once.
type inspector struct {
	bases  []movegen.Variant
	builds map[string]build
}

// newInspector has a house game benched by its base, which has its weights and which every build knows.
func newInspector(variants []movegen.Variant) *inspector {
	in := &inspector{builds: map[string]build{}}
	for _, v := range variants {
		if !slices.Contains(in.bases, v.Base()) {
			in.bases = append(in.bases, v.Base())
		}
	}
	return in
}

func (in *inspector) bench(ctx context.Context, c client.Command) build {
	key := fmt.Sprintf("%q %q %q", c.Path, c.Args, c.Dir)
	if b, known := in.builds[key]; known {
		return b
	}
	ctx, cancel := context.WithTimeout(ctx, benchTime)
	defer cancel()
	path, _ := c.Locate() // the engine has just run
	cmd := exec.CommandContext(ctx, path, append(slices.Clone(c.Args), "bench", "--variant", strings.Join(movegen.VariantIDs(in.bases), ","))...)
	cmd.Dir, cmd.WaitDelay = c.Dir, time.Second
	out, _ := cmd.CombinedOutput()
	var b build
	for field, line := range map[*string]*regexp.Regexp{&b.Bench: benchLine, &b.Weights: weightsLine} {
		if found := line.FindSubmatch(out); found != nil {
			*field = string(found[1])
		}
	}
	in.builds[key] = b
	return b
}

// describe also returns the first of some options that may not be taken from a job.
func (in *inspector) describe(ctx context.Context, e *Engine, offered []Option) (r remoteEngine, unsafe *Option, err error) {
	r = remoteEngine{Name: e.Name, Limit: e.Limit, Digests: map[string]string{}}
	if e.isBuiltin() {
		r.Builtin = strings.TrimPrefix(e.Command.Path, builtinPrefix)
		return r, nil, nil
	}
	starting, cancel := engine.WithSetupTime(ctx)
	defer cancel()
	process, err := client.Start(starting, e.Command)
	if err != nil {
		return r, nil, err
	}
	process.Close()
	for _, o := range e.Options {
		if process.Enumerates(o.Name, o.Value) {
			r.Options = append(r.Options, o)
			continue
		}
		r.Digests[strings.ToLower(o.Name)], err = digestOption(e.Command.Dir, o.Value)
		if err != nil {
			return r, nil, err
		}
	}
	if i := slices.IndexFunc(offered, func(o Option) bool { return !process.Enumerates(o.Name, o.Value) }); i >= 0 {
		return r, &offered[i], nil
	}
	r.build = in.bench(ctx, e.Command)
	return r, nil, ctx.Err()
}

// digestOption stands for a file's contents if the value names one, and else for the value.
func digestOption(dir, value string) (string, error) {
	if file, ok := findFile(dir, value); ok {
		return file.digest()
	}
	return digest(strings.NewReader(value))
}

// cast returns the one of a worker's own engines that plays a job's.
func (in *inspector) cast(ctx context.Context, wanted *remoteEngine, own []Engine) (Engine, error) {
	if wanted.Builtin != "" {
		return Engine{Command: client.Command{Path: builtinPrefix + wanted.Builtin}, Limit: wanted.Limit}, nil
	}
	i := slices.IndexFunc(own, func(e Engine) bool { return e.Name == wanted.Name && !e.isBuiltin() })
	if i < 0 {
		return Engine{}, fmt.Errorf("engine %.80q: it has none of that name; alea worker --engine names one", wanted.Name)
	}
	e := own[i]
	if err := in.compare(ctx, &e, wanted); err != nil {
		return Engine{}, e.blame(err)
	}
	e.Options, e.Limit = slices.Concat(e.Options, wanted.Options), wanted.Limit
	return e, nil
}

func (in *inspector) compare(ctx context.Context, e *Engine, wanted *remoteEngine) error {
	have, unsafe, err := in.describe(ctx, e, wanted.Options)
	switch {
	case err != nil:
		return err
	case unsafe != nil:
		return fmt.Errorf("option %.80q is not taken from a job, as its value is none that the engine lists", unsafe.Name)
	case have.Bench != wanted.Bench:
		return fmt.Errorf("its bench count is %q, and the job expects %.20q", have.Bench, wanted.Bench)
	case have.Weights != wanted.Weights:
		return fmt.Errorf("its built-in weights are %q, and the job expects %.20q", have.Weights, wanted.Weights)
	case !maps.Equal(have.Digests, wanted.Digests):
		return fmt.Errorf("its weights or other files are %v, and the job expects %v", have.Digests, wanted.Digests)
	}
	for _, o := range have.Options {
		if !slices.ContainsFunc(wanted.Options, func(w Option) bool { return strings.EqualFold(w.Name, o.Name) && strings.EqualFold(w.Value, o.Value) }) {
			return fmt.Errorf("it has %s=%s, and the job has not", o.Name, o.Value)
		}
	}
	return nil
}
