package match

import (
	"fmt"
	"strconv"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/tuning/filelock"
)

// The PGN file is also the match's state. These are the tags that hold it.
const (
	matchTag     = "AleaMatch" // the version, then the fingerprint
	matchVersion = "1"
	seedTag      = "Seed"
	luckTag      = "Luck"
	eventName    = "Alea match"
	// The first game lists the ids of all variants, and has a numbered tag for the rules of each house game.
	variantsTag = "MatchVariants"
	rulesTag    = "MatchRules"
)

// programTags hold the checksums of White's and Black's programs.
var programTags = [2]string{"WhiteProgram", "BlackProgram"}

// match keeps the books of a run.
type match struct {
	*schedule
	observer  Observer
	names     []string
	programs  []checksums // with a PGN file, one for each engine
	identity  string
	seed      uint64
	standings *standings
	journal   *filelock.File // nil without a PGN file
	judgeTime time.Duration
}

func (m *match) finished() bool {
	return m.standings.pairs >= m.length() || (m.SPRT != nil && m.standings.test().Decision != "")
}

func (m *match) report() {
	if m.observer.Progress != nil {
		m.observer.Progress(m.result())
	}
}

func (m *match) note(message string) {
	if m.observer.Note != nil {
		m.observer.Note(message)
	}
}

func (m *match) setSeed(seed uint64) {
	m.seed = seed
	if m.ShuffleOpenings {
		m.shuffle(seed)
	}
}

func roundOf(pairNumber, game int) string { return fmt.Sprintf("%d.%d", pairNumber+1, game+1) }

// record writes a pair in one piece, and counts it from what is written, so that
// a resumed match counts the very same figures.
func (m *match) record(p pair, games [2]played) error {
	var records [2]*pgn.Game
	for i := range games {
		g := &games[i]
		records[i] = &g.record
		g.record.Tags = m.tags(p, i, g)
		m.judgeTime += g.judgeTime
		if g.fault != nil && m.observer.Forfeit != nil {
			message := fmt.Sprintf("game %s, %q against %q: %s; position %s", roundOf(p.number, i), g.record.Tag("White"), g.record.Tag("Black"), g.reason, g.fault.fen)
			if g.fault.Stderr != "" {
				message += fmt.Sprintf("; standard error %q", g.fault.Stderr)
			}
			m.observer.Forfeit(message)
		}
	}
	if m.journal != nil {
		if err := m.append(records[0].String() + records[1].String()); err != nil {
			return err
		}
	}
	return m.standings.add(p, records)
}

func (m *match) tags(p pair, game int, g *played) (tags []pgn.Tag) {
	add := func(name, value string) { tags = append(tags, pgn.Tag{Name: name, Value: value}) }
	seats := p.seats(game)
	add("Event", eventName)
	add("Date", time.Now().Format("2006.01.02"))
	add("Round", roundOf(p.number, game))
	add("White", m.names[seats[movegen.White]])
	add("Black", m.names[seats[movegen.Black]])
	add(matchTag, matchVersion+" "+m.identity)
	add(seedTag, strconv.FormatUint(m.seed, 10))
	if p.number == 0 && game == 0 {
		tags = append(tags, variantTags(m.Variants)...)
	}
	for side, engine := range seats {
		if m.programs != nil && len(m.programs[engine]) > 0 {
			add(programTags[side], m.programs[engine].String())
		}
	}
	white, black := m.Engines[seats[0]].Limit.timeControl(), m.Engines[seats[1]].Limit.timeControl()
	if white == black {
		add("TimeControl", white)
	} else {
		add("WhiteTimeControl", white)
		add("BlackTimeControl", black)
	}
	add("Termination", g.termination)
	add("Reason", g.reason)
	if g.fault != nil {
		add("FaultFEN", g.fault.fen)
		add("FaultStderr", g.fault.Stderr)
	}
	if m.Judge {
		add(luckTag, strconv.FormatFloat(g.luck, 'f', 6, 64))
	}
	return tags
}
