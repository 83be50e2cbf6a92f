package match

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const allowChangedHint = "--allow-changed goes on, and mixes the results"

// programFile is a file on which an engine's play depends.
type programFile struct {
	name, path string
	info       fs.FileInfo
}

// findFile returns the plain file that an argument or a value names, if any.
func findFile(dir, name string) (programFile, bool) {
	path := strings.Trim(name, `"`)
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	info, err := os.Stat(path)
	return programFile{name, path, info}, err == nil && info.Mode().IsRegular()
}

// filesOf returns the executable, and whatever the arguments and options name: a script, weights, a book.
func filesOf(e *Engine) []programFile {
	executable, _ := e.Command.Locate() // or it will not start
	names := []string{executable}
	for _, arg := range e.Command.Args {
		_, value, _ := strings.Cut(arg, "=")
		names = append(names, arg, value)
	}
	for _, o := range e.Options {
		names = append(names, o.Value)
	}
	files := []programFile{}
	for _, name := range names {
		if file, ok := findFile(e.Command.Dir, name); ok {
			files = append(files, file)
		}
	}
	return files
}

func (f programFile) changed() bool {
	now, err := os.Stat(f.path)
	return err != nil || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime())
}

func (f programFile) digest() (string, error) {
	file, err := os.Open(f.path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return digest(file)
}

func digest(contents io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, contents)
	return fmt.Sprintf("%.8x", hash.Sum(nil)), err
}

// checksums tell a program from another at the same path. A built-in player has none.
type checksums []checksum

type checksum struct{ name, digest string }

func (e checksums) String() string {
	digests := make([]string, len(e))
	for i, part := range e {
		digests[i] = part.digest
	}
	return strings.Join(digests, " ")
}

// checksums describes the engines of a board that has started them.
func (b *board) checksums() ([]checksums, error) {
	all := make([]checksums, len(b.players))
	for i, p := range b.players {
		if p.config.isBuiltin() {
			continue
		}
		for _, file := range p.files {
			sum, err := file.digest()
			if os.IsPermission(err) { // a program may be run that may not be read
				continue
			} else if err != nil {
				return nil, p.config.blame(err)
			}
			all[i] = append(all[i], checksum{file.name, sum})
		}
		// The name is all that shows of a program behind a script.
		sum, _ := digest(strings.NewReader(p.Name()))
		all[i] = append(all[i], checksum{"the name that it gives", sum})
	}
	return all, nil
}

// settingsOf stands for all that makes an engine play as it does, but for its program.
func (c *Config) settingsOf(e *Engine) string {
	parts := []string{e.Command.Path}
	if !e.isBuiltin() {
		l := e.Limit
		parts = []string{fmt.Sprintf("%q", e.Command.Args), fmt.Sprintln(l.Depth, l.Nodes, int64(l.MoveTime), l.timeControl())}
		options := map[string]string{}
		for _, o := range e.Options {
			options[strings.ToLower(o.Name)] = o.Value
		}
		for _, v := range c.Variants {
			if _, own := options["evalfile"]; !own && c.Weights.Given(v) != nil {
				parts = append(parts, fmt.Sprint(c.Weights.Given(v).Checksum()))
			}
		}
		slices.Sort(parts[2:])
		parts = append(parts, fmt.Sprintf("%q", options))
	}
	sum, _ := digest(strings.NewReader(strings.Join(parts, " ")))
	return sum
}

// split returns the parts that some digests stand for, and the names of the others.
func (e checksums) split(digests []string) (same checksums, others []string) {
	for _, part := range e {
		if slices.Contains(digests, part.digest) {
			same = append(same, part)
		} else {
			others = append(others, part.name)
		}
	}
	return same, others
}

// programHistory is what a match file says of an engine's checksums.
type programHistory struct {
	latest   string
	changes  int
	untagged bool
}

func (h *programHistory) add(tag string) {
	if tag == "" {
		h.untagged = true
		return
	}
	if h.latest != "" && h.latest != tag {
		h.changes++
	}
	h.latest = tag
}

// comparePrograms refuses to resume with other programs than those that played last.
func (m *match) comparePrograms(histories []programHistory) error {
	for i, h := range histories {
		e := &m.Engines[i]
		// A file that was not there before is one that the engine has written.
		same, others := m.programs[i].split(strings.Fields(h.latest))
		switch {
		case e.isBuiltin():
		case h.latest == "":
			if h.untagged {
				m.observer.Note(fmt.Sprintf("engine %s: the file does not say which program played, so a change would go unnoticed", e.label()))
			}
		case same.String() == h.latest:
			m.programs[i] = same
		case m.AllowChanged:
			h.changes++
		case len(others) == 0:
			return e.blame(fmt.Errorf("its files are not those that played; %s", allowChangedHint))
		default:
			return e.blame(fmt.Errorf("%s has changed since it played; %s", strings.Join(others, " or "), allowChangedHint))
		}
		if h.changes > 0 {
			m.observer.Note(fmt.Sprintf("engine %s: the results mix the games of %d programs", e.label(), h.changes+1))
		}
	}
	return nil
}
