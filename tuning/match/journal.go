package match

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/tuning/filelock"
)

// openJournal creates the PGN file, or counts the pairs that it holds.
func (m *match) openJournal() (err error) {
	m.journal, err = filelock.Open(m.PGN, m.Resume)
	if err != nil {
		return err
	}
	end, err := m.readJournal()
	if err == nil {
		err = m.rewind(end)
	}
	if err != nil {
		_ = m.journal.Close()
		return fmt.Errorf("cannot resume from %s: %w", m.PGN, err)
	}
	return nil
}

func (m *match) rewind(to int64) error {
	if err := m.journal.Truncate(to); err != nil {
		return err
	}
	_, err := m.journal.Seek(to, io.SeekStart)
	return err
}

// append writes all of a text or, as on a full disk, none of it.
func (m *match) append(text string) error {
	n, err := m.journal.WriteString(text)
	if err != nil {
		if end, seekErr := m.journal.Seek(0, io.SeekCurrent); seekErr == nil {
			_ = m.rewind(end - int64(n)) // if this fails too, resuming drops the torn pair
		}
	}
	return err
}

const maxRecordBytes = 16 << 20

var (
	eventLine = []byte(`[Event "` + eventName + `"]`)
	// gameEnd is a result that no comment or tag can hold: one at the end of a line with an empty line after it.
	gameEnd = regexp.MustCompile(`\s(1-0|0-1|1/2-1/2)[ \t]*\r?\n[ \t]*\r?\n`)
)

// blanks may stand around the games. A crash of the machine can leave zeros.
const blanks = "\x00 \t\r\n\ufeff"

func beginsAsOurs(text []byte) bool {
	text = bytes.Trim(text, blanks)
	return bytes.HasPrefix(eventLine, text[:min(len(text), len(eventLine))])
}

// splitRecords yields each game with the empty line after it, and last whatever is left.
func splitRecords(data []byte, atEOF bool) (int, []byte, error) {
	if at := gameEnd.FindIndex(data); at != nil {
		return at[1], data[:at[1]], nil
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

func newRecordScanner(r io.Reader) *bufio.Scanner {
	records := bufio.NewScanner(r)
	records.Buffer(nil, maxRecordBytes)
	records.Split(splitRecords)
	return records
}

// readJournal counts the whole pairs, and returns where they end. Only a pair
// that a kill cut short may follow them.
func (m *match) readJournal() (end int64, err error) {
	var (
		records = newRecordScanner(m.journal)
		history = make([]programHistory, len(m.Engines))
		games   [2]*pgn.Game
		offset  int64
	)
	for n := 0; records.Scan(); n++ {
		text := records.Bytes()
		offset += int64(len(text))
		if !gameEnd.Match(text) {
			// A torn game begins as ours do, and no other begins inside it.
			if !beginsAsOurs(text) || bytes.Contains(bytes.Trim(text, blanks), []byte("\n[Event ")) {
				return 0, fmt.Errorf("what follows its %d games was not written by alea match", n)
			}
			break
		}
		games[n%2], err = m.readRecord(text, n)
		if err == nil && n%2 == 1 {
			p := m.pair(n / 2)
			for side, engine := range p.seats(0) {
				history[engine].add(games[0].Tag(sideTags[side] + programTag))
			}
			var o *outcome
			if o, err = outcomeOf(p.engines, games, m.Judge); err == nil {
				o.variant = p.opening.Start.Variant() // whose rules the games have
				m.standings.add(o)
			}
			end = offset
		}
		if err != nil {
			return 0, fmt.Errorf("game %d: %w", n+1, err)
		}
	}
	if err := records.Err(); err != nil {
		return 0, err
	}
	if err := m.comparePrograms(history); err != nil {
		return 0, err
	}
	m.standings.faults.retell(m.observer.Forfeit)
	return end, nil
}

func parseRecord(text []byte) (*pgn.Game, error) {
	g, err := pgn.NewReader(bytes.NewReader(text), movegen.Dice).Read()
	if fault, ok := errors.AsType[*pgn.GameError](err); ok {
		return nil, fault.Err
	}
	return g, err
}

// readRecord returns a game of the match's file.
func (m *match) readRecord(text []byte, n int) (*pgn.Game, error) {
	g, err := parseRecord(text)
	if err != nil {
		return nil, err
	}
	from, game, err := originOf(g)
	if n == 0 && m.Seed == nil {
		m.setSeed(from.seed)
	}
	switch {
	case err != nil:
		return nil, err
	case from.fingerprint != m.identity:
		return nil, cmp.Or(compareVariants(g, m.Variants), errors.New("it was played with other engines, limits, variants, weights, openings or judge"))
	case from.seed != m.seed:
		return nil, fmt.Errorf("it was played with seed %d, not %d", from.seed, m.seed)
	case from.pair != n/2+1 || game != n%2:
		return nil, fmt.Errorf("it is round %.20q, where %s is due", g.Tag("Round"), roundOf(n/2, n%2))
	}
	due := m.pair(n / 2).opening.Start
	if g.Start.Variant().Fingerprint() != due.Variant().Fingerprint() {
		return nil, fmt.Errorf("it has other rules than those of %v, which is due", due.Variant())
	}
	return g, nil
}
