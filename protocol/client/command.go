package client

import (
	"os/exec"
	"strings"
	"unicode"
)

// Command is how to start an engine. No shell is involved.
type Command struct {
	Path string
	Args []string
	Dir  string // where it runs; empty for here
}

// ParseCommand takes "python3 bot.py" for a program and its argument, unless a
// program has that whole name. Words may stand in quotes.
func ParseCommand(text string) Command {
	if _, err := exec.LookPath(text); err != nil {
		if words := SplitWords(text); len(words) > 0 {
			if _, err := exec.LookPath(words[0]); err == nil {
				return Command{Path: words[0], Args: words[1:]}
			}
		}
	}
	return Command{Path: text}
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
