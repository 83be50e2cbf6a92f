package match

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/alea-chess/alea/movegen/pgn"
)

// roster tells the engines of stored matches apart. Names such as "new" are used again
// for other programs, so a name is one engine only as long as no tag says otherwise.
type roster struct {
	names    []string // distinct
	entrants []entrant
}

// entrant is an engine as its tags describe it. Earlier releases wrote fewer, and those that are missing are empty.
type entrant struct {
	name   string
	traits [len(traitNames)]string
}

var traitNames = [...]string{"another program", "other settings", "another clock"}

func entrantOf(g *pgn.Game, side int) entrant {
	tag := func(suffix string) string { return plainText(g.Tag(sideTags[side] + suffix)) }
	e := entrant{name: tag("")}
	e.traits[0], e.traits[1] = tag(programTag), tag(settingsTag)
	if tag(programTag) != "" { // a built-in player has no use for a clock
		e.traits[2] = cmp.Or(tag(clockTag), g.Tag(clockTag))
	}
	return e
}

// difference returns "" for two that may be the same.
func (e entrant) difference(other entrant) string {
	for i, trait := range e.traits {
		if trait != "" && other.traits[i] != "" && trait != other.traits[i] {
			return traitNames[i]
		}
	}
	return ""
}

// role is a name within one match of a file. It stays one engine, as it did when the match was played.
type role struct {
	origin
	name string
}

var errTooManyEngines = fmt.Errorf("a report takes %d engines at most", maxReportEngines)

// identify returns the index of the engine that has one side in a game.
func (f *fileReport) identify(from origin, g *pgn.Game, side int) (int, error) {
	r, e := &f.roster, entrantOf(g, side)
	from.pair = 0
	engine, known := f.roles[role{from, e.name}]
	if !known {
		namesake := slices.IndexFunc(r.entrants, func(other entrant) bool { return other.name == e.name })
		engine = slices.IndexFunc(r.entrants, func(other entrant) bool { return other.name == e.name && (f.ByName || e.difference(other) == "") })
		if engine < 0 {
			if len(r.names) == maxReportEngines {
				return 0, errTooManyEngines
			}
			name := distinct(e.name, r.names)
			if namesake >= 0 {
				name = distinct(fmt.Sprintf("%s (%s)", e.name, plainText(filepath.Base(f.name))), r.names)
				f.note("%q has %s than before, and is listed as %q; --allow-changed takes them for one", e.name, e.difference(r.entrants[namesake]), name)
			}
			engine, r.names, r.entrants = len(r.names), append(r.names, name), append(r.entrants, e)
		}
		f.roles[role{from, e.name}] = engine
	}
	first := &r.entrants[engine]
	if difference := e.difference(*first); difference != "" && !f.mixed[engine] {
		f.mixed[engine] = true
		f.note("some games of %q are with %s, and the results mix them", r.names[engine], difference)
	}
	for i := range first.traits {
		first.traits[i] = cmp.Or(first.traits[i], e.traits[i])
	}
	return engine, nil
}
