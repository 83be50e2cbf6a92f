package report

import (
	"strings"
	"testing"
)

func TestTheNoteOnARollThatWasNotPlayedHasNoMarkAndIsRenewed(t *testing.T) {
	first := Annotate(review(t, "1. [1] e4 [2] {Black left} 1-0"))
	note := first.Entries[2].Comment
	if !strings.HasPrefix(note, "Black left Alea: luck ") || strings.Contains(note, ",") || withoutNote(note) != "Black left" {
		t.Errorf("the note is %q", note)
	}
	if second := Annotate(review(t, first.String())); second.String() != first.String() {
		t.Errorf("a second review makes\n%v\nof\n%v", second, first)
	}
}
