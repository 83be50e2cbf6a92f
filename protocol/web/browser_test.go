package web

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/alea-chess/alea/movegen"
)

func TestEveryGameIsPlayedToItsEndByClicking(t *testing.T) {
	b, rng := openBrowser(t).hurry(), rand.New(rand.NewPCG(1, 1))
	// clickAny clicks one of the elements, if there are any.
	clickAny := func(selector string) bool {
		choices := evaluate[[]string](b, `[...document.querySelectorAll(%q)].map(({dataset: d, value}) =>
			d.square ? '[data-square="' + d.square + '"]' : d.token ? '[data-token="' + d.token + '"]' : '[value="' + value + '"]')`, selector)
		if len(choices) > 0 {
			b.click(choices[rng.IntN(len(choices))])
		}
		return len(choices) > 0
	}
	for i, v := range movegen.Variants() {
		b.click("#new-game")
		b.start(v.String(), "level=20", "players="+[]string{"white", "black"}[i%2])
		for b.due() != "over" {
			if !clickAny("#promotion-dialog[open] button") && !clickAny(".target") && !clickAny(".movable, #actions [data-token]") {
				t.Fatalf("%v: there is nothing to click after %s", v, b.moves())
			}
		}
		game := evaluate[record](b, `JSON.parse(sessionStorage["alea.1"]).sitting.game`)
		p, err := game.position()
		if end := p.State(); err != nil || game.Variant != v.String() || end.Phase() != movegen.Over || b.text("#prompt") != prompt(&end) {
			t.Errorf("%v: %q after %v, %v", v, b.text("#prompt"), game.Steps, err)
		}
		b.shoot("end-" + v.String())
	}
}

func TestSpecialStepsByClicking(t *testing.T) {
	b := openBrowser(t).hurry()
	for _, c := range []struct {
		name, variant, fen, steps, roll string
		clicks                          []string
		story, occupied                 string
	}{
		{"re-roll", "bad3", "", "", "3 4 6", []string{`[data-token="reroll:sixes"]`}, "picks up the sixes", "e2, white pawn"},
		{"retraction", "bad2-retract", "", "roll:12,e2e4,g1f3", "16", []string{`[data-token="retract"]`}, "a knight goes back to g1", "g1, white knight"},
		{"swap", "paranormal", "4k3/8/8/8/8/8/8/1NB1K1N1 w", "", "2", []string{square("c1", "movable"), square("g1", "target")}, "change places", "g1, white bishop"},
		{"shadow", "paranormal", "4k3/7p/8/8/4r3/8/4n3/K7 w", "roll:5,a1a2", "6", nil, "it falls on no one", "e4, black rook"},
		{"shadow", "paranormal", "8/4N3/8/4R3/8/4k3/8/K7 w", "roll:5,a1a2", "6", []string{square("e7", "target")}, "removes the knight on e7", "e5, white rook"},
		{"cascade", "superperm", "7k/8/8/4p3/4p3/8/8/K2N4 w", "", "e", []string{square("d1", "movable"), square("e3", "target")}, "cascades to e5", "e5, white knight"},
		{"promotion", "dice", "7k/1P6/8/8/8/8/8/K7 w", "", "p", []string{square("b7", "movable"), square("b8", "target"), `#promotions [value="b7b8n"]`}, "becomes a knight", "b8, white knight"},
	} {
		b.follow(c.variant, c.fen, c.steps)
		b.click("#play-here")
		b.start(c.variant, "players=people", "dice=typed")
		b.due()
		b.enter(c.roll)
		b.await(`document.body.dataset.due == "act"`)
		for _, selector := range c.clicks {
			b.middle(selector)
			b.shoot(c.name)
			b.click(selector)
		}
		b.awaitText("#story", c.story)
		b.await(`document.querySelector('[aria-label^="%s"]')`, c.occupied)
	}
}

func TestTheControlsOfAGame(t *testing.T) {
	b := openBrowser(t)
	b.shoot("new-game")
	b.hurry().click("#new-game")
	b.start("triple", "dice=typed", "clock=300+3")
	expect := func(want string) {
		t.Helper()
		b.await(`document.body.dataset.due && [...document.querySelectorAll("#moves button")].map(b => b.textContent).join(" ") == %q`, want)
	}
	b.due()
	b.enter("9")
	b.awaitText("#entry-error", "9")
	b.set("#typed", "")
	b.enter("PPN")
	fromX, fromY := b.middle(square("e2", "movable"))
	toX, toY := b.middle(square("e4", "square"))
	b.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY))
	expect("112 e4")
	b.await(`document.querySelectorAll(".die.spent").length == 1`)
	b.click("#hint")
	b.awaitText("#prompt", "Hint: ")
	b.shoot("play")
	b.click("#undo")
	expect("112")

	b.do(chromedp.Focus(chromedp.CSS(`.square[tabindex="0"]`)), chromedp.KeyEvent(kb.ArrowLeft+"\r"+kb.ArrowUp+"\r"))
	expect("112 d3")
	b.do(chromedp.Reload())
	expect("112 d3")

	other := b.newTab()
	other.click("#new-game")
	other.start("bad2", "players=engines", "dice=auto", "clock=")
	other.await(`document.querySelectorAll("#moves button").length > 5`)
	b.do(chromedp.Reload())
	expect("112 d3")

	b.touch("die")
	b.enter("e4 Nf3")
	expect("112 d3 e4 Nf3")
	b.enter("222")
	b.await(`document.querySelectorAll("#moves button").length == 8 && document.body.dataset.due == "roll"`)
	b.click("#take-back")
	expect("112")
	b.click("#resign", "#resign-yes")
	b.awaitText("#prompt", "White resigns. Black wins.")
}

func TestAnalysisAndReview(t *testing.T) {
	b := openBrowser(t).hurry()
	const markup = `<img src=x onerror="document.title='run'">`
	example, err := os.ReadFile("../../docs/example.pgn")
	file := filepath.Join(t.TempDir(), "game.pgn")
	if err != nil || os.WriteFile(file, fmt.Appendf(nil, "[White %q]\n\n{%s} %s", markup, markup, example), 0o600) != nil {
		t.Fatal(err)
	}
	b.click("#tab-analyse", "#open-load")
	b.shoot("load")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#load-file"), []string{file}))
	b.awaitText("#prompt", "Black wins")
	b.click("#start-review")
	b.awaitText("#review-body", "by luck")
	b.do(chromedp.KeyEvent(kb.Home))
	b.awaitText("#comment", markup)
	b.awaitText("#seat-bottom", markup)
	b.awaitText("#review-body", markup)
	if evaluate[bool](b, `document.title != "Alea" || document.querySelector("main img") != null`) {
		t.Error("text from the file became markup")
	}
	b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 21)))
	b.awaitText("#findings-title", "Choices")
	b.await(`document.querySelector(".arrow.best")`)
	b.shoot("review")

	b.follow("triple", "", "roll:123,e2e4,f1c4,g1f3")
	b.await(`document.querySelectorAll(".heat button").length == 56`)
	b.click("#open-settings")
	b.set(`[name="theme"]`, "dark")
	b.shoot("settings")
	b.click("#settings-dialog .primary")
	b.shoot("rolls")
	b.click("#open-rules")
	b.awaitText("#rules-body", "Castling")
	b.shoot("rules")
	b.click("#rules-dialog .primary", "#open-editor", "#editor-clear", "#editor-done")
	b.awaitText("#editor-error", "king")
	b.click(`#palette [value="K"]`, square("a1", "square"), `#palette [value="k"]`, square("a8", "square"), `#palette [value="R"]`, square("a2", "square"))
	b.shoot("editor")
	b.set("#editor-side", "w")
	b.click("#editor-done")
	b.awaitText("#findings-title", "for White")
	b.middle("#deeper") // the map is no longer redrawn
	b.click(`[data-roll="114"]`)
	b.awaitText("#findings-body", "Rxa8")
	b.click("#open-link")
	if link := evaluate[string](b, `document.querySelector("#link").value`); !strings.Contains(link, "#variant=triple&fen=k7/8/8/8/8/8/R7/K7+w") || !strings.HasSuffix(link, "roll:114") {
		t.Errorf("the link is %s", link)
	}
}

func TestAPhoneNeedsNoSidewaysScrolling(t *testing.T) {
	b := openBrowser(t)
	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile))
	check := func(name string) {
		t.Helper()
		b.shoot("phone-" + name)
		if width := evaluate[int](b, `document.documentElement.scrollWidth`); width > 360 {
			t.Errorf("%s is %d wide", name, width)
		}
	}
	b.middle("#start")
	check("new-game")
	b.start("bad3", "dice=click", "clock=180+2")
	b.click("#roll")
	b.await(`document.body.dataset.due == "act"`)
	check("play")
	b.follow("bad3", "", "roll:123,e2e4")
	b.awaitText("#findings-title", "Rolls")
	check("analyse")
}

// What the first release stored in a browser must open in every later one.
func TestAStoredGameOpens(t *testing.T) {
	stored, err := os.ReadFile("testdata/storage-1.json")
	if err != nil {
		t.Fatal(err)
	}
	b := openBrowser(t)
	evaluate[string](b, `sessionStorage.clear(); localStorage["alea.1"] = %q`, stored)
	b.do(chromedp.Reload())
	if b.due() != "act" || b.moves() != "12 e4 Nf3 16" || !strings.Contains(b.text("#seat-top"), "2:5") {
		t.Errorf("the page shows\n%s", b.text("main"))
	}
}
