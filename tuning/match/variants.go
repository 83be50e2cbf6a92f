package match

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// A match file names all its variants in its first game, since it may end before each has been played.

// firstSeven are what "all" meant to the release that wrote no such list.
var firstSeven = []string{"dice", "bad3", "bad2", "bad2-retract", "paranormal", "superperm", "triple"}

func variantTags(variants []movegen.Variant) []pgn.Tag {
	tags := []pgn.Tag{{Name: variantsTag, Value: strings.Join(movegen.VariantIDs(variants), " ")}}
	for i, v := range variants {
		if !v.IsBuiltin() {
			tags = append(tags, pgn.Tag{Name: rulesTag + strconv.Itoa(i+1), Value: v.Spec()})
		}
	}
	return tags
}

// listedVariants returns the ids that a first game lists, and the Spec of each house game among them.
func listedVariants(first *pgn.Game) (ids []string, specs map[string]string) {
	ids, specs = strings.Fields(first.Tag(variantsTag)), map[string]string{}
	for i, id := range ids[:min(len(ids), maxVariants)] {
		specs[id] = first.Tag(rulesTag + strconv.Itoa(i+1))
	}
	return ids, specs
}

// compareVariants says how a match's variants differ from those that a first game lists.
func compareVariants(first *pgn.Game, variants []movegen.Variant) error {
	ids, specs := listedVariants(first)
	if len(ids) > 0 && !slices.Equal(ids, movegen.VariantIDs(variants)) {
		return fmt.Errorf("it was played with other variants: %.300q", strings.Join(ids, ","))
	}
	for _, v := range variants {
		stored, err := movegen.ParseVariant(specs[v.String()])
		if err != nil {
			continue
		}
		if stored.Fingerprint() != v.Fingerprint() {
			return fmt.Errorf("it was played under other rules for %v, which it brings along if --rules is left out: %s", v, stored.Spec())
		}
	}
	return nil
}

// firstGame returns nil for a file that is missing or no match's. Run says what is wrong with it.
func firstGame(path string) *pgn.Game {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	records := newRecordScanner(file)
	if !records.Scan() || !gameEnd.Match(records.Bytes()) {
		return nil
	}
	g, err := parseRecord(records.Bytes())
	if err != nil {
		return nil
	}
	return g
}

// ResumedVariants returns the ids of some variants as the match in a file meant them:
// "all" becomes the games that there were, the id of an unknown house game its Spec,
// and no id at all the match's own list. Ids of which the file says nothing stay as they are.
func ResumedVariants(path string, ids []string) []string {
	first := firstGame(path)
	if first == nil {
		return ids
	}
	listed, specs := listedVariants(first)
	all := slices.ContainsFunc(ids, func(id string) bool { return strings.EqualFold(id, "all") })
	switch {
	case all && len(listed) == 0:
		ids = firstSeven
	case len(ids) == 0, all && slices.Equal(listed[:min(len(listed), len(firstSeven))], firstSeven):
		ids = listed
	}
	ids = slices.Clone(ids)
	known := movegen.VariantIDs(movegen.Variants())
	for i, id := range ids {
		id = strings.ToLower(strings.TrimSpace(id))
		if specs[id] != "" && !slices.Contains(known, id) {
			ids[i] = specs[id]
		}
	}
	return ids
}

// allAsStored returns the variants that there are, without those that have come since a match of all of them began.
func allAsStored(path string) []movegen.Variant {
	ids := ResumedVariants(path, []string{"all"})
	if ids[0] == "all" {
		return movegen.Variants()
	}
	return slices.DeleteFunc(movegen.Variants(), func(v movegen.Variant) bool { return !slices.Contains(ids, v.String()) })
}
