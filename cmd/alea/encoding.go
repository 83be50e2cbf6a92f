package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// encodingFlag is --encoding, of the commands that read games or positions.
type encodingFlag struct {
	name     string
	encoding encoding.Encoding
}

func (f *encodingFlag) add(cmd *cobra.Command) {
	f.encoding = encoding.Nop
	cmd.Flags().Var(f, "encoding", "the `name` of the files' encoding if that is not UTF-8, such as windows-1251, iso-8859-2 or gbk")
}

func (f *encodingFlag) String() string { return f.name }
func (*encodingFlag) Type() string     { return "string" }

func (f *encodingFlag) Set(name string) error {
	named, err := htmlindex.Get(name)
	if err != nil || named == encoding.Replacement {
		return errors.New("no such encoding is known: give a name such as windows-1251, iso-8859-2, koi8-r, gbk or shift_jis")
	}
	f.name, f.encoding = name, named
	return nil
}

// decode turns a file into UTF-8. A byte-order mark counts before the flag.
func (f *encodingFlag) decode(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(f.encoding.NewDecoder()))
}
