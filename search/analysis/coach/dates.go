package coach

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/movegen/pgn"
)

var (
	yearFirst = regexp.MustCompile(`^(\d{4})(?:[./-](\d\d?)(?:[./-](\d\d?))?)?(?:\D|$)`)
	// With slashes, the day or the month may come first. With dots it is the day.
	dayFirst  = regexp.MustCompile(`^(\d\d?)\. ?(\d\d?)\. ?(\d{4})\b`)
	timeOfDay = regexp.MustCompile(`(?i)(?:^|[T\s])(\d\d?):(\d\d)(?::(\d\d))?(?:\s*([ap])\.?m\b)?`)
)

// playedAt returns a game's date and time, as far as its tags give them. UTC counts
// where it is whole, since games from several time zones then fall in order.
func playedAt(g *pgn.Game) (date, time string) {
	date, time = parseDate(g.Tag("UTCDate")), parseTime(g.Tag("UTCTime"))
	if date != "" && time != "" {
		return date, time
	}
	if local := parseDate(g.Tag("Date")); len(local) >= len(date) {
		date = local
	}
	for _, tag := range []string{"Time", "StartTime", "UTCTime", "EndTime", "Date"} {
		if time = parseTime(g.Tag(tag)); time != "" {
			break
		}
	}
	return date, time
}

// parseDate returns 2026-01-31, or as much of that as is known.
func parseDate(text string) (date string) {
	text = strings.TrimSpace(text)
	parts := yearFirst.FindStringSubmatch(text)
	if day := dayFirst.FindStringSubmatch(text); day != nil {
		parts = []string{text, day[3], day[2], day[1]}
	}
	if parts == nil {
		return ""
	}
	date = parts[1]
	for i, most := range []int{12, 31} {
		n, _ := strconv.Atoi(parts[2+i]) // none gives 0
		if n < 1 || n > most {
			break
		}
		date += fmt.Sprintf("-%02d", n)
	}
	return date
}

// parseTime returns 21:05:00, or nothing.
func parseTime(text string) string {
	parts := timeOfDay.FindStringSubmatch(text)
	if parts == nil {
		return ""
	}
	hour, _ := strconv.Atoi(parts[1]) // the pattern admits nothing else
	if half := strings.ToLower(parts[4]); half != "" {
		hour = hour%12 + 12*strings.Index("ap", half)
	}
	return fmt.Sprintf("%02d:%s:%s", hour, parts[2], cmp.Or(parts[3], "00"))
}

func byTime(a, b Record) int {
	return cmp.Or(strings.Compare(a.Date, b.Date), strings.Compare(a.Time, b.Time))
}

// inOrder returns the records from the oldest on. What the tags leave open is settled by the
// order given, which is read backward if it runs from the newest to the oldest.
func inOrder(records []Record) []Record {
	records = slices.Clone(records)
	known := slices.DeleteFunc(slices.Clone(records), func(r Record) bool { return r.Date == "" && r.Time == "" })
	if len(known) == 0 {
		return records
	}
	// A game without a date, or without a time, stays beside its neighbour.
	previous := known[0]
	for i := range records {
		r := &records[i]
		r.Date = cmp.Or(r.Date, previous.Date)
		if r.Date == previous.Date {
			r.Time = cmp.Or(r.Time, previous.Time)
		}
		previous = *r
	}
	if !slices.IsSortedFunc(records, byTime) && slices.IsSortedFunc(records, func(a, b Record) int { return byTime(b, a) }) {
		slices.Reverse(records)
	}
	slices.SortStableFunc(records, byTime)
	return records
}

// periodName names some of the records that inOrder has returned: by dates, within one day by times, or else by numbers.
func periodName(records []Record, from, to int) string {
	first, last := records[0], records[len(records)-1]
	ends := []string{records[from].Date, records[to-1].Date}
	if first.Date == last.Date {
		ends = []string{records[from].Time, records[to-1].Time}
	}
	switch {
	case byTime(first, last) != 0 && ends[0] != "" && ends[1] != "":
		return strings.Join(slices.Compact(ends), " to ")
	case from+1 == to:
		return fmt.Sprint("game ", to)
	default:
		return fmt.Sprintf("games %d to %d", from+1, to)
	}
}
