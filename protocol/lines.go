package protocol

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"
)

const maxLineBytes = 4 << 20

// command is a line of input that is not blank.
type command struct {
	name      string // the first word, in lower case
	arguments string
	tooLong   bool
}

func readCommands(ctx context.Context, in io.Reader, commands chan<- command) {
	defer close(commands)
	reader := bufio.NewReaderSize(in, 64<<10)
	for {
		line, tooLong, err := readLine(reader)
		name, arguments := cutWord(strings.TrimPrefix(line, "\ufeff"))
		if name != "" || tooLong {
			select {
			case commands <- command{strings.ToLower(name), arguments, tooLong}:
			case <-ctx.Done():
				return
			}
		}
		if err != nil {
			return
		}
	}
}

// readLine returns the next line; of one that is too long, only the beginning.
func readLine(reader *bufio.Reader) (line string, tooLong bool, err error) {
	var text strings.Builder
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		if part, err = reader.ReadSlice('\n'); text.Len() <= maxLineBytes+1 {
			text.Write(part)
		}
	}
	if line = strings.TrimRight(text.String(), "\r\n"); len(line) > maxLineBytes {
		return strings.Clone(line[:80]), true, err
	}
	return line, false, err
}

// cutWord splits off the first word, and trims the rest.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// cutKeyword splits a text around the first whole word that equals the keyword
// in any letter case.
func cutKeyword(text, keyword string) (before, after string) {
	text = strings.TrimSpace(text)
	for rest := text; rest != ""; {
		word, next := cutWord(rest)
		if strings.EqualFold(word, keyword) {
			return strings.TrimSpace(text[:len(text)-len(rest)]), next
		}
		rest = next
	}
	return text, ""
}

func isSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }

const errorPrefix = "info string error: "

// output writes whole lines from any goroutine.
type output struct {
	mutex sync.Mutex
	to    io.Writer
	err   error
}

func (o *output) line(format string, args ...any) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.err == nil {
		_, o.err = fmt.Fprintf(o.to, format+"\n", args...)
	}
}

func (o *output) errorf(format string, args ...any) { o.line(errorPrefix+format, args...) }

func (o *output) failure() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.err
}
