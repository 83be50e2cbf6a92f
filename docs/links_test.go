// Package docs has only a test of the manual.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link       = regexp.MustCompile(`\]\(([^)\s:]*)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	codeBlock  = regexp.MustCompile("(?s)```.*?```")
	notInSlugs = regexp.MustCompile(`[^\w\- ]`)
)

func prose(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return codeBlock.ReplaceAllString(string(text), "")
}

func anchors(text string) (all []string) {
	for _, found := range heading.FindAllStringSubmatch(text, -1) {
		all = append(all, strings.ReplaceAll(notInSlugs.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return all
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	for _, page := range append(pages, "../README.md", "../CHANGELOG.md") {
		for _, found := range link.FindAllStringSubmatch(prose(t, page), -1) {
			file, anchor, hasAnchor := strings.Cut(found[1], "#")
			target := filepath.Join(filepath.Dir(page), file)
			if file == "" {
				target = page
			}
			if _, err := os.Stat(target); err != nil || (hasAnchor && !slices.Contains(anchors(prose(t, target)), anchor)) {
				t.Errorf("%s: %s leads nowhere", page, found[1])
			}
		}
	}
}

func TestTheIndexHasEveryPage(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	for _, page := range pages {
		if page != "index.md" && !strings.Contains(prose(t, "index.md"), "("+page) {
			t.Errorf("%s is missing", page)
		}
	}
}
