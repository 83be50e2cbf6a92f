package match

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// Report makes one Result of stored matches, without playing. Read each file, and then call Result.
type Report struct {
	// Anchor is as in a Config. SPRT, unless nil, replaces the one of a stored match.
	Anchor string
	SPRT   *SPRT
	// Variants, unless empty, has the ids of the only games that count.
	Variants []string
	// ByName takes engines of one name for one, even if their programs or settings differ.
	ByName   bool
	Observer Observer // its Progress is not called
	// Damaged counts the games that were left out for another reason than a file's being cut short.
	Damaged int

	roster   roster
	matches  []*storedMatch
	outcomes []*outcome
	counted  map[[sha256.Size]byte]bool
	judged   int // how many of the outcomes are
}

// storedMatch is what the latest pair of a match says of it.
type storedMatch struct {
	origin
	planned, sprt string
}

// origin names a pair: the fingerprint and the seed of its match, and its number from 1.
type origin struct {
	fingerprint string
	seed        uint64
	pair        int
}

const (
	maxReportEngines = 256
	mostFileNotes    = 5
)

var errNewerFormat = errors.New("this release reads " + matchVersion)

// storedGame is a game and its place in a file, from 1.
type storedGame struct {
	*pgn.Game
	number int
}

// fileReport is a Report within one file.
type fileReport struct {
	*Report
	name string
	// halves holds the games of each pair until both have come.
	halves         map[origin][2]storedGame
	troubles       map[int]error // by the game's number
	roles          map[role]int
	mixed          map[int]bool // the engines of which that has been said
	ends           fileEnds
	pairs, repeats int
}

// Read counts the whole pairs of a file. It fails only if the file cannot be read, or is none of a match.
func (r *Report) Read(name string, file io.Reader) error {
	if r.counted == nil {
		r.counted, r.Observer = map[[sha256.Size]byte]bool{}, r.Observer.complete()
	}
	f := fileReport{Report: r, name: name, halves: map[origin][2]storedGame{}, troubles: map[int]error{}, roles: map[role]int{}, mixed: map[int]bool{}}
	games := 0
	// Each game waits for the next, since the last one may be torn.
	var waiting storedGame
	for g, err := range pgn.NewReader(io.TeeReader(file, &f.ends), movegen.Dice).All() {
		if pgn.IsFatal(err) {
			return fmt.Errorf("%s: %w", name, err)
		} else if err := f.consider(waiting, true); err != nil {
			return err
		}
		games++
		if waiting = (storedGame{g, games}); err != nil {
			waiting.Game, f.troubles[games] = nil, err
		}
		if len(f.troubles) > maxTroubles {
			return fmt.Errorf("%s: more than %d of its games do not count; %w", name, maxTroubles, f.firstTrouble())
		}
	}
	if err := f.consider(waiting, f.ends.hasResult()); err != nil {
		return err
	}
	return f.finish(games)
}

// consider keeps what is wrong with a game, and fails only if the whole report must.
func (f *fileReport) consider(g storedGame, hasResult bool) error {
	if g.Game == nil {
		return nil
	}
	err := f.take(g, hasResult)
	if errors.Is(err, errNewerFormat) || errors.Is(err, errTooManyEngines) {
		return fmt.Errorf("%s: game %d: %w", f.name, g.number, err)
	} else if err != nil {
		f.troubles[g.number] = fmt.Errorf("game %d: %w", g.number, err)
	}
	return nil
}

// maxTroubles ends the reading of a large database that was named by mistake.
const maxTroubles = 10_000

func (f *fileReport) firstTrouble() error {
	if len(f.troubles) == 0 {
		return errors.New("it holds no games")
	}
	return f.troubles[slices.Min(slices.Collect(maps.Keys(f.troubles)))]
}

func (f *fileReport) note(format string, args ...any) {
	f.Observer.Note(plainText(f.name + ": " + fmt.Sprintf(format, args...)))
}

// finish tells what did not count.
func (f *fileReport) finish(games int) error {
	if f.pairs == 0 && len(f.halves) == 0 && !beginsAsOurs(f.ends.head) {
		return fmt.Errorf("%s is no file of alea match: %w", f.name, f.firstTrouble())
	}
	for _, halves := range f.halves {
		f.orphan(cmp.Or(halves[0], halves[1]))
	}
	// A match that is killed, or still plays, leaves a first game, a torn game, or one after the other.
	last, before := games, len(f.troubles)
	if f.troubles[last] != nil && !f.ends.hasResult() {
		delete(f.troubles, last)
		last--
	}
	if errors.Is(f.troubles[last], errAlone) {
		delete(f.troubles, last)
	}
	if len(f.troubles) < before {
		f.note("it ends in the middle of a pair, which does not count")
	}
	f.Damaged += len(f.troubles)
	for i, number := range slices.Sorted(maps.Keys(f.troubles)) {
		if i == mostFileNotes {
			f.note("%d more games do not count", len(f.troubles)-i)
			break
		}
		f.note("%v", f.troubles[number])
	}
	if games == 0 {
		f.note("it holds no games")
	} else if f.repeats > 0 {
		f.note("%d of its games were there before, and count once", 2*f.repeats)
	}
	return nil
}

// fileEnds keeps the first and the last few bytes of what is written to it, without the blanks at its end.
type fileEnds struct{ head, tail []byte }

var resultWord = regexp.MustCompile(`\s(1-0|0-1|1/2-1/2)`)

// hasResult reports whether a result follows the last tag or note.
func (e *fileEnds) hasResult() bool {
	return resultWord.Match(e.tail[bytes.LastIndexByte(e.tail, '[')+1:])
}

func (e *fileEnds) Write(text []byte) (int, error) {
	const kept = 64
	e.head = append(e.head, text[:min(len(text), kept-len(e.head))]...)
	e.tail = append(e.tail, text...)
	end := len(bytes.TrimRight(e.tail, blanks))
	e.tail = e.tail[max(0, end-kept):min(len(e.tail), end+1)]
	return len(text), nil
}

var (
	errForeign = errors.New("it was not written by alea match")
	errAlone   = errors.New("the other game of its pair is missing")
)

func (f *fileReport) orphan(g storedGame) {
	f.troubles[g.number] = fmt.Errorf("game %d: %w", g.number, errAlone)
}

// originOf returns the pair of a stored game, and which of its two games that is.
func originOf(g *pgn.Game) (o origin, game int, err error) {
	version, fingerprint, _ := strings.Cut(strings.TrimSpace(g.Tag(matchTag)), " ")
	o.fingerprint = strings.ToLower(fingerprint)
	o.seed, err = strconv.ParseUint(strings.TrimSpace(g.Tag(seedTag)), 10, 64)
	switch {
	case version == "" || err != nil:
		return o, 0, errForeign
	case version != matchVersion:
		return o, 0, fmt.Errorf("it has match format %.20q, and %w", version, errNewerFormat)
	}
	if _, err := fmt.Sscanf(g.Tag("Round"), "%d.%d", &o.pair, &game); err != nil || o.pair < 1 || game < 1 || game > 2 {
		return o, 0, fmt.Errorf("its round %.20q is not a pair's number, a dot, and 1 or 2", g.Tag("Round"))
	}
	return o, game - 1, nil
}

// isWhole tells a game from the beginning of one, which has the same tags.
func isWhole(g *pgn.Game, hasResult bool) bool {
	end := g.Position(len(g.Entries)).State()
	switch termination := terminationOf(g); {
	case end.Phase() == movegen.Over:
		return !isFault(termination)
	case termination == adjudication:
		var limit int
		_, _ = fmt.Sscanf(g.Tag(reasonTag), limitReason, &limit)
		return hasResult && g.Result == movegen.Draw && turnsOf(g) >= limit
	default:
		board, _, _ := strings.Cut(end.FEN(), " ")
		return hasResult && isFault(termination) && g.Result == end.Side().Other().Win() && end.Phase() == movegen.Acting && strings.Contains(g.Tag(faultFENTag), board)
	}
}

// take waits for both games of a pair, so that a file may have been sorted or joined to another.
func (f *fileReport) take(g storedGame, hasResult bool) error {
	o, game, err := originOf(g.Game)
	if err != nil {
		return err
	} else if !isWhole(g.Game, hasResult) {
		return errors.New("its moves do not reach the end that its tags give")
	}
	halves := f.halves[o]
	if halves[game].Game != nil {
		f.orphan(halves[game])
	}
	halves[game] = g
	if halves[1-game].Game == nil {
		f.halves[o] = halves
		return nil
	}
	delete(f.halves, o)
	f.pairs++
	if err := f.count(o, [2]*pgn.Game{halves[0].Game, halves[1].Game}); err != nil {
		f.troubles[halves[1-game].number] = fmt.Errorf("game %d: its pair does not count", halves[1-game].number)
		return err
	}
	return nil
}

func (f *fileReport) count(from origin, games [2]*pgn.Game) error {
	name := func(game, side int) string { return plainText(games[game].Tag(sideTags[side])) }
	variant := games[0].Start.Variant()
	switch {
	case name(0, 0) != name(1, 1) || name(0, 1) != name(1, 0) || name(0, 0) == name(0, 1) || games[0].Start != games[1].Start:
		return errors.New("the games are not of two engines that swap colours in one position")
	case len(f.Variants) > 0 && !slices.ContainsFunc(f.Variants, func(id string) bool { return strings.EqualFold(strings.TrimSpace(id), variant.String()) }):
		return nil
	}
	judged := games[0].Tag(luckTag)+games[1].Tag(luckTag) != ""
	o, err := outcomeOf([2]int{}, games, judged)
	if err != nil {
		return err
	}
	for side := range o.engines {
		if o.engines[side], err = f.identify(from, games[0], side); err != nil {
			return err
		}
	}
	key := keyOf(from, o, games)
	if f.counted[key] {
		f.repeats++
		return nil
	}
	f.counted[key], f.outcomes = true, append(f.outcomes, o)
	if judged {
		f.judged++
	}
	latest := &storedMatch{from, games[0].Tag(gamesTag), games[0].Tag(sprtTag)}
	if i := slices.IndexFunc(f.matches, func(m *storedMatch) bool { return m.fingerprint == from.fingerprint && m.seed == from.seed }); i < 0 {
		f.matches = append(f.matches, latest)
	} else if from.pair >= f.matches[i].pair {
		f.matches[i] = latest
	}
	return nil
}

// keyOf is the same for two pairs if the same engines made the same moves with the same dice.
// That may be so in two different matches, as when one has no judge or the engines in another order.
func keyOf(from origin, o *outcome, games [2]*pgn.Game) [sha256.Size]byte {
	var texts []string
	for i, g := range games {
		texts = append(texts, fmt.Sprintln(o.engines[i], o.engines[1-i], g.Position(len(g.Entries)).String(), g.Result))
	}
	slices.Sort(texts)
	return sha256.Sum256(fmt.Appendln(nil, from.seed, from.pair, o.variant.Fingerprint(), texts))
}

// Result returns the standings over all that has been read.
func (r *Report) Result() (Result, error) {
	switch {
	case len(r.outcomes) == 0 && len(r.Variants) > 0:
		return Result{}, fmt.Errorf("there is no whole pair of games of %s", strings.Join(r.Variants, " or "))
	case len(r.outcomes) == 0:
		return Result{}, errors.New("there is no whole pair of games to report")
	case r.SPRT != nil && len(r.roster.names) != 2:
		return Result{}, fmt.Errorf("an SPRT compares two engines, not %d", len(r.roster.names))
	case r.judged > 0 && r.judged < len(r.outcomes):
		r.Observer.Note(fmt.Sprintf("%d of %d games had no judge, and keep their luck", 2*(len(r.outcomes)-r.judged), 2*len(r.outcomes)))
	}
	var variants []movegen.Variant
	for _, o := range r.outcomes {
		if !slices.Contains(variants, o.variant) {
			variants = append(variants, o.variant)
		}
	}
	// What was planned for a match says nothing of a part of it, or of several.
	first, sprt, planned := r.matches[0], r.SPRT, 0
	if len(r.matches) == 1 && len(r.Variants) == 0 && len(r.outcomes) <= first.pair {
		planned, _ = strconv.Atoi(first.planned)
		if stored, err := ParseSPRT(first.sprt); sprt == nil && err == nil && len(r.roster.names) == 2 {
			sprt = stored
		}
	}
	s, err := newStandings(r.roster.names, variants, r.judged > 0, sprt, r.Anchor)
	if err != nil {
		return Result{}, err
	}
	for len(r.outcomes)/s.stride >= mostMoments { // saves the fits that would be dropped
		s.stride *= 2
	}
	for _, o := range r.outcomes {
		s.add(o)
	}
	s.faults.retell(r.Observer.Forfeit)
	result := s.result()
	result.Seed, result.Planned = first.seed, planned
	for _, m := range r.matches {
		if !slices.Contains(result.Seeds, m.seed) {
			result.Seeds = append(result.Seeds, m.seed)
		}
	}
	if len(result.Seeds) == 1 {
		result.Seeds = nil
	}
	return result, nil
}
