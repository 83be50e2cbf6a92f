package bot

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"
)

// archive is the folder of games. Each game under way has a marker there, so that the
// next run stores one that ended while no bot was running.
type archive struct {
	folder string
	owner  string // the server and the bot, since others may share the folder
}

const markerSuffix = ".playing"

// marker is the whole of such a file, which begins with its version.
func (a archive) marker(seat string) string { return "1 " + a.owner + " " + seat + "\n" }

func (a archive) file(name, suffix string) string { return filepath.Join(a.folder, name+suffix) }

func (a archive) prepare() error {
	if err := os.MkdirAll(a.folder, 0o777); err != nil {
		return fmt.Errorf("games cannot be stored: %w", err)
	}
	probe, err := os.CreateTemp(a.folder, ".probe")
	if err != nil {
		return fmt.Errorf("games cannot be stored: %w", err)
	}
	_ = probe.Close()
	return os.Remove(probe.Name())
}

// begin marks a game, and returns the name of its files. That is its id, escaped so as to stay in
// the folder, and then its seat if the opponent shares the folder and came first.
func (a archive) begin(id, seat string) (name string, err error) {
	plain := url.QueryEscape(id)
	seated := plain + "," + url.QueryEscape(seat)
	for _, name := range []string{plain, seated} {
		if a.seatIn(name) == seat {
			return name, nil
		}
	}
	name = plain
	marker, err := os.OpenFile(a.file(name, markerSuffix), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		name, err = seated, nil
	} else if err == nil {
		err = marker.Close()
	}
	if err == nil {
		err = atomicwriter.WriteFile(a.file(name, markerSuffix), []byte(a.marker(seat)), 0o644)
	}
	if err != nil {
		return name, fmt.Errorf("game %s cannot be stored: %w", id, err)
	}
	return name, nil
}

// seatIn returns the seat in a marker, or "" if it is not this bot's.
func (a archive) seatIn(name string) string {
	text, _ := os.ReadFile(a.file(name, markerSuffix)) // one that cannot be read is another's
	for _, seat := range []string{white, black} {
		if string(text) == a.marker(seat) {
			return seat
		}
	}
	return ""
}

func (a archive) save(name, text string) (file string, err error) {
	file = a.file(name, ".pgn")
	return file, atomicwriter.WriteFile(file, []byte(text), 0o644)
}

// end removes the marker. One that stays costs the next run a request.
func (a archive) end(name string) { _ = os.Remove(a.file(name, markerSuffix)) }

// unfinished returns the seat in each game that an earlier run began and did not store.
func (a archive) unfinished() map[string]string {
	seats := map[string]string{}
	entries, _ := os.ReadDir(a.folder) // prepare has tried the folder
	for _, entry := range entries {
		name, isMarker := strings.CutSuffix(entry.Name(), markerSuffix)
		escaped, _, _ := strings.Cut(name, ",")
		id, err := url.QueryUnescape(escaped)
		if !isMarker || err != nil {
			continue
		}
		if seat := a.seatIn(name); seat != "" {
			seats[id] = seat
			a.sweep(entries, name)
		}
	}
	return seats
}

// sweep removes the temporary file of a game that was being stored when the bot was killed.
func (a archive) sweep(entries []os.DirEntry, name string) {
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".tmp-"+name+".pgn") {
			_ = os.Remove(filepath.Join(a.folder, entry.Name()))
		}
	}
}
