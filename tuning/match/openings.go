package match

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol"
)

const (
	maxOpenings     = 1_000_000
	maxOpeningBytes = 64 << 10
)

var (
	variantPrefix = regexp.MustCompile(`^([A-Za-z][\w-]*)\s*;`)
	commandStart  = regexp.MustCompile(`(?i)^(position\s+)?(startpos\b|fen\s+\S*/)`)
	stepStart     = regexp.MustCompile(`(?i)^(roll:|[a-h][1-8][a-h][1-8]|pass\b|0000\b)`)
	boardStart    = regexp.MustCompile(`^(\w+/){3}`)
	// epdOperations are what follows the four fields of an EPD line, such as `bm e4; id "x";`.
	epdOperations = regexp.MustCompile(`^((?:\S+\s+){3}\S+)\s+[A-Za-z].*;$`)
)

// ReadOpenings reads one opening from each line: a FEN or EPD, steps from the
// start, or the arguments of the position command. A line serves every variant,
// unless it begins with one and a semicolon. It skips empty lines, comments after
// #, and a title on top.
func ReadOpenings(r io.Reader, variants []movegen.Variant) (map[movegen.Variant][]protocol.Position, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxOpeningBytes)
	openings, n, count := map[movegen.Variant][]protocol.Position{}, 0, 0
	for lines.Scan() {
		n++
		for line := range strings.SplitSeq(lines.Text(), "\r") {
			line, _, _ = strings.Cut(line, "#")
			arguments, served, isOpening := parseOpening(strings.TrimSpace(line), variants)
			if arguments == "" || (!isOpening && count == 0) {
				continue
			}
			if count++; count > maxOpenings {
				return nil, fmt.Errorf("line %d: there are more than %d openings", n, maxOpenings)
			}
			for _, v := range served {
				position, err := protocol.ParsePosition(v, arguments)
				if err != nil {
					return nil, fmt.Errorf("line %d, as %v: %w", n, v, err)
				}
				openings[v] = append(openings[v], position)
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than %d KiB", n+1, maxOpeningBytes>>10)
	}
	for _, v := range variants {
		if len(openings[v]) == 0 && lines.Err() == nil {
			return nil, fmt.Errorf("no line is an opening for %v: give a FEN or steps such as roll:1 e2e4", v)
		}
	}
	return openings, lines.Err()
}

// parseOpening turns a line into arguments of the position command, and reports
// whether it begins as an opening does.
func parseOpening(line string, variants []movegen.Variant) (arguments string, served []movegen.Variant, isOpening bool) {
	served = variants
	if parts := variantPrefix.FindStringSubmatch(line); parts != nil {
		if only, err := movegen.ParseVariant(parts[1]); err == nil {
			line, served = strings.TrimSpace(line[len(parts[0]):]), nil
			for _, v := range variants {
				if v == only {
					served = append(served, v)
				}
			}
		}
	}
	if inside, rest, quoted := cutQuoted(line); quoted && rest == "" {
		line = inside // as a spreadsheet saves it
	}
	switch parts := commandStart.FindStringSubmatch(line); {
	case line == "":
		return "", nil, false
	case parts != nil:
		return line[len(parts[1]):], served, true
	case boardStart.MatchString(line):
		return "fen " + epdOperations.ReplaceAllString(line, "$1"), served, true
	default:
		return "startpos moves " + line, served, stepStart.MatchString(line)
	}
}
