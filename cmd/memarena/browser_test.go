//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A browser is headless Chromium on a phone's screen.
type browser struct {
	t   *testing.T
	ctx context.Context

	mu     sync.Mutex
	events []string // every request, and anything for the console
}

func newBrowser(t *testing.T) *browser {
	need(t, "chromium")
	path, _ := exec.LookPath("chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	if os.Geteuid() == 0 { // Chromium will not start as root otherwise.
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	b := &browser{t: t, ctx: ctx}
	if err := chromedp.Listen(ctx, func(event any) {
		b.mu.Lock()
		defer b.mu.Unlock()
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			b.events = append(b.events, filepath.Base(event.Request.URL))
		case *runtime.EventExceptionThrown, *runtime.EventConsoleAPICalled, *log.EventEntryAdded:
			b.events = append(b.events, fmt.Sprintf("%T", event))
		}
	}); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.EmulateViewport(375, 700))
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) expect(expression, want string) {
	b.t.Helper()
	if got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")); got != want || err != nil {
		b.t.Errorf("%s: got %q, %v, want %q", expression, got, err, want)
	}
}

func TestPagesInABrowser(t *testing.T) {
	t.Parallel()
	b, dir := newBrowser(t), t.TempDir()
	const name = `</script><img src="x">`
	run(t, dir, 1, "memarena", "run", "alex", "limited:slots=2,8", "random", "--pairs", "4,8", "--games", "50",
		"--bot", strings.ReplaceAll(name, "=", " ")+"=fakebot good", "--bot", "talker=echo '"+name+"'", "-o", "report.html")
	run(t, dir, 0, "memarena", "replay", "--pairs", "7", "--seed", "123456", "-o", "replay.html")
	run(t, dir, 1, "memarena", "replay", "--pairs", "7", "--seed", "1", "--dealer", "adversary", "-o", "fault.html",
		"--bot", `talker=printf 'ready\n0\n1\n5\n`+name+`\n'`)
	const (
		fits  = "document.documentElement.scrollWidth <= innerWidth && document.images.length == 0"
		board = `[...document.querySelectorAll("#board .card")].map(card => card.classList[1][0] + card.textContent).join(" ")`
		words = `document.getElementById("status").textContent`
	)

	b.do(chromedp.Navigate("file://" + filepath.Join(dir, "report.html")))
	b.expect(fits, "true")
	b.expect(`[...document.querySelectorAll("figure svg")].filter(svg => svg.getBoundingClientRect().width > 300).length`, "10")
	// A reader's font, however wide, moves the end of no text in a plot.
	b.expect(`(() => {
		const texts = [...document.querySelectorAll("svg text")], ends = texts.map(text => text.getBoundingClientRect().right);
		texts.forEach(text => text.style.fontFamily = "monospace");
		return texts.length > 100 && texts.filter((text, i) => Math.abs(text.getBoundingClientRect().right - ends[i]) > 3).length;
	})()`, "0")

	b.do(chromedp.Navigate("file://" + filepath.Join(dir, "replay.html")))
	b.expect(fits, "true")
	b.do(chromedp.Click("#next"), chromedp.Click("#next"), chromedp.Click("#back"), chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 5)))
	b.expect(words, "Turn 6 of 12: locations 3 and 7 show 5 and 5, a match. Pairs left: 5.")
	b.expect(board, "s6 s1 g m5 s4 g s0 m5 u u u u u u") // seen, gone, matched and unseen
	b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 10)))
	b.expect(words, "Done in 12 turns.")
	b.expect(board, strings.TrimSpace(strings.Repeat("g ", 14)))
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.expect(words, "Turn 12 of 12: locations 13 and 8 show 2 and 2, a match. Pairs left: 0.")

	b.do(chromedp.Navigate("file://"+filepath.Join(dir, "fault.html")), chromedp.Click("#last"))
	b.expect(fits, "true")
	b.expect(words+`.includes("</script><img") && document.querySelector("#board .up").dataset.location`, "5")

	// The last event is ours, which shows that the others would have been heard.
	b.expect("console.error('last')", "undefined")
	const want = "report.html replay.html fault.html *runtime.EventConsoleAPICalled"
	var got string
	eventually(t, "the console had spoken", func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		got = strings.Join(b.events, " ")
		return strings.Contains(got, "Console")
	})
	if got != want {
		t.Errorf("the requests and console events are %s, want %s", got, want)
	}
}

func TestABigTableOnAPhoneAndOnPaper(t *testing.T) {
	t.Parallel()
	b, dir := newBrowser(t), t.TempDir()
	name := strings.Repeat("Long", 15)
	run(t, dir, 0, "memarena", "run", "limited:slots=1..40", "--bot", name+"=fakebot good", "--baseline", name, "--games", "40", "-o", "report.html")
	b.do(chromedp.Navigate("file://" + filepath.Join(dir, "report.html")))

	const cut = `[...document.querySelectorAll("html, .scroll, td, th")].filter(
		box => box.scrollWidth > box.clientWidth + 1 || box.tagName != "HTML" && box.scrollHeight > box.clientHeight + 1).length`
	b.expect(cut, "0")
	// With the last row in view, so are the headers.
	b.expect(`(() => {
		document.querySelector("tbody tr:last-child").scrollIntoView(false);
		const seen = [...document.querySelectorAll("th:last-child, tbody tr:is(:first-child, :last-child) .name")].filter(cell => {
			const at = cell.getBoundingClientRect();
			return cell.contains(document.elementFromPoint(at.left + 2, at.top + 2));
		});
		return seen.map(cell => cell.textContent);
	})()`, "MAX,"+name)

	const a4 = 718 // pixels, between margins of a centimetre
	b.do(chromedp.EmulateViewport(a4, 1000))
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}); err != nil {
		t.Fatal(err)
	}
	b.expect(cut, "0")
}
