package web

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// tab is a page in a real browser, used as a person would use it.
type tab struct {
	*site
	ctx context.Context
}

func openBrowser(t *testing.T) *tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("chromium is not installed")
	}
	s := startSite(t, 2)
	// The sandbox does not start in a container, and the browser opens only our page.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.StartTimeout(time.Minute))
	ctx, cancel := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(cancel)
	return (&tab{s, ctx}).newTab()
}

func (b *tab) newTab() *tab {
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.t.Cleanup(cancel)
	next := &tab{b.site, ctx}
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatal(err)
	}
	next.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(b.url))
	next.await(`document.querySelector("#prompt").textContent`)
	return next
}

func result[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	result(b, chromedp.Steps(actions...))
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	return result(b, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
}

func (b *tab) await(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(40 * time.Second); !evaluate[bool](b, "Boolean(%s)", condition); time.Sleep(3 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nThe page says:\n%s", condition, b.text("body"))
		}
	}
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, `document.querySelector(%q).innerText`, selector)
}

func (b *tab) awaitText(selector, want string) {
	b.t.Helper()
	b.await(`document.querySelector(%q)?.innerText.includes(%q)`, selector, want)
}

// due waits until the page wants something of the user, and returns what.
func (b *tab) due() string {
	b.t.Helper()
	b.await(`document.body.dataset.due`)
	return evaluate[string](b, `document.body.dataset.due`)
}

// middle waits until an element can be clicked, and returns where.
func (b *tab) middle(selector string) (x, y float64) {
	b.t.Helper()
	b.await(`window.middle = (node => {
		if (!node?.checkVisibility() || node.disabled) return null;
		node.scrollIntoView({block: "nearest", behavior: "instant"});
		const box = node.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%q))`, selector)
	point := evaluate[[]float64](b, "middle")
	return point[0], point[1]
}

func (b *tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.do(chromedp.MouseClickXY(b.middle(selector)))
	}
}

func square(name, class string) string { return fmt.Sprintf(`.%s[data-square="%s"]`, class, name) }

func (b *tab) set(selector, value string) {
	b.t.Helper()
	evaluate[bool](b, `{
		const node = document.querySelector(%q);
		node.value = %q;
		node.dispatchEvent(new Event("input"));
		node.dispatchEvent(new Event("change"));
	}`, selector, value)
}

func (b *tab) enter(text string) {
	b.t.Helper()
	b.await(`!document.querySelector("#typed").readOnly`)
	b.click("#typed")
	b.do(chromedp.KeyEvent(text + "\r"))
}

// hurry leaves the first dialog, and takes the pauses out of the game.
func (b *tab) hurry() *tab {
	b.click(`#new-dialog button[value=""]`, "#open-settings")
	b.set(`[name="pace"]`, "0")
	b.set(`[name="thinking"]`, "20")
	b.click("#settings-dialog .primary")
	return b
}

// start begins a game from the open dialog, with fields given as name=value.
func (b *tab) start(variant string, fields ...string) {
	b.t.Helper()
	b.click(fmt.Sprintf(`label[data-variant="%s"]`, variant))
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		b.set(fmt.Sprintf(`#new-dialog [name="%s"]`, name), value)
	}
	evaluate[string](b, `document.body.dataset.due = ""`)
	b.click("#start")
}

func (b *tab) follow(variant, fen, steps string) {
	b.t.Helper()
	evaluate[string](b, `document.body.dataset.due = ""; location.hash = %q`, url.Values{"variant": {variant}, "fen": {fen}, "steps": {steps}}.Encode())
	b.due()
}

func (b *tab) moves() string {
	return strings.Join(evaluate[[]string](b, `[...document.querySelectorAll("#moves button")].map(b => b.textContent)`), " ")
}

// shoot saves a picture of the page, if ALEA_SCREENSHOTS names a folder.
func (b *tab) shoot(name string) {
	b.t.Helper()
	if folder := os.Getenv("ALEA_SCREENSHOTS"); folder != "" {
		time.Sleep(700 * time.Millisecond)
		if err := os.WriteFile(filepath.Join(folder, name+".png"), result(b, chromedp.FullScreenshot(100)), 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}
