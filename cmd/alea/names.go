package main

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// isSameName reports whether two spellings name one player. They may differ in letter case,
// in spaces and dots, and in being written as "Last, First" or as "First Last".
func isSameName(a, b string) bool {
	same := func(a, b string) bool { return strings.EqualFold(plainName(a), plainName(b)) }
	if strings.Contains(b, ",") {
		a, b = b, a
	}
	last, first, hasComma := strings.Cut(a, ",")
	return same(a, b) || (hasComma && !strings.Contains(b, ",") && same(first+" "+last, b))
}

var namePunctuation = strings.NewReplacer(",", " ", ".", " ", "’", "'")

func plainName(name string) string {
	return strings.Join(strings.Fields(namePunctuation.Replace(norm.NFC.String(name))), " ")
}
