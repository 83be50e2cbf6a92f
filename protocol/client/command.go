package client

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"
)

// Command is how to start an engine. No shell is involved.
type Command struct {
	Path string
	Args []string
	Dir  string // where it runs; empty for here
	// Trace, unless nil, gets the whole dialogue, a line at a time and from any goroutine: "> " and a
	// command, "< " and an answer, "! " and a line of the standard error, or "# " and what became of the process.
	Trace func(line string)
}

// Locate returns the absolute path of the program. A bare name is looked for on
// the PATH and then in Dir; another relative path, in Dir and then here.
func (c Command) Locate() (string, error) {
	places := []string{c.Path}
	if c.Dir != "" {
		dir, err := filepath.Abs(c.Dir)
		if err != nil {
			return "", err
		}
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return "", fmt.Errorf("there is no folder %q", c.Dir)
		}
		switch {
		case filepath.Base(c.Path) == c.Path:
			places = []string{c.Path, filepath.Join(dir, c.Path)}
		case !filepath.IsAbs(c.Path):
			places = []string{filepath.Join(dir, c.Path), c.Path}
		}
	}
	var reason error
	for _, place := range places {
		path, err := exec.LookPath(place)
		if err == nil {
			return filepath.Abs(path)
		}
		if reason == nil || errors.Is(err, fs.ErrPermission) {
			reason = err
		}
	}
	return "", reason
}

// ParseCommand takes "python3 bot.py" for a program and its argument, unless a
// program has that whole name. Words may stand in quotes. The folder becomes Dir.
func ParseCommand(dir, text string) Command {
	whole, words := Command{Path: text, Dir: dir}, SplitWords(text)
	if _, err := whole.Locate(); err == nil || len(words) == 0 {
		return whole
	}
	split := Command{Path: words[0], Args: words[1:], Dir: dir}
	if _, err := split.Locate(); err != nil && !errors.Is(err, fs.ErrPermission) {
		return whole
	}
	return split
}

// CutQuoted takes a quoted text off the front. Between double quotes a backslash
// escapes a quote or a backslash, and else stands for itself, as in a Windows path.
func CutQuoted(text string) (inside, rest string, ok bool) {
	if text == "" || (text[0] != '"' && text[0] != '\'') {
		return "", text, false
	}
	var value []byte
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return string(value), text[i+1:], true
		}
		if text[0] == '"' && text[i] == '\\' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\') {
			i++
		}
		value = append(value, text[i])
	}
	return "", text, false
}

// SplitWords splits a text at spaces outside quotes.
func SplitWords(text string) (words []string) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		word, rest, quoted := CutQuoted(text)
		if !quoted {
			end := strings.IndexFunc(text+" ", unicode.IsSpace)
			word, rest = text[:end], text[end:]
		}
		words, text = append(words, word), rest
	}
	return words
}
