//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A browser is headless Chromium on a phone's screen.
type browser struct {
	t       *testing.T
	ctx     context.Context
	dir     string // of the pages
	visited []string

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

	b := &browser{t: t, ctx: ctx, dir: t.TempDir()}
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

// open runs memarena, and shows the page that it writes.
func (b *browser) open(page string, status int, args ...string) {
	b.t.Helper()
	run(b.t, b.dir, status, slices.Concat([]string{"memarena"}, args, []string{"-o", page})...)
	b.visit(page)
}

func (b *browser) visit(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("file://" + filepath.Join(b.dir, address)))
	b.visited = append(b.visited, strings.Split(address, "#")[0])
}

// Starting a browser is dear, so the pages share one.
func TestPagesInABrowser(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.checkAReport()
	b.checkSteppingThroughAReplay()
	b.checkReplaysOfEveryKind()
	b.checkABigTableOnAPhoneAndOnPaper()

	// No page asked for another file, or complained. The last event is ours, which shows that they would have been heard.
	b.expect("console.error('last')", "undefined")
	want := strings.Join(b.visited, " ") + " *runtime.EventConsoleAPICalled"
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

const (
	markup = `</script><img src="x">`
	fits   = "document.documentElement.scrollWidth <= innerWidth && document.images.length == 0"
)

func (b *browser) checkAReport() {
	b.open("report.html", 1, "run", "alex", "limited:slots=2,8", "random", "--pairs", "4,8", "--games", "30",
		"--bot", strings.ReplaceAll(markup, "=", " ")+"=fakebot good", "--bot", "talker=echo '"+markup+"'")
	b.expect(fits, "true")
	// The top of the page leads to the plots against size, and each table to those who failed.
	b.expect(`[...document.querySelectorAll("nav a, .failed a")].filter(a => document.querySelector(a.hash)).map(a => a.textContent)`,
		"4 pairs,8 pairs,Plots against size,Settings,talker,talker")
	b.expect(`[...document.querySelectorAll("figure svg")].filter(svg => svg.getBoundingClientRect().width > 300).length`, "10")
	// A reader's font, however wide, moves the end of no text in a plot.
	b.expect(`(() => {
		const texts = [...document.querySelectorAll("svg text")], ends = texts.map(text => text.getBoundingClientRect().right);
		texts.forEach(text => text.style.fontFamily = "monospace");
		return texts.length > 100 && texts.filter((text, i) => Math.abs(text.getBoundingClientRect().right - ends[i]) > 3).length;
	})()`, "0")
}

func (b *browser) checkABigTableOnAPhoneAndOnPaper() {
	b.do(chromedp.EmulateViewport(375, 700))
	name := strings.Repeat("Long", 15)
	b.open("table.html", 0, "run", "limited:slots=1..40", "--bot", name+"=fakebot good", "--baseline", name, "--games", "40")

	const cut = `[...document.querySelectorAll("html, .scroll, td")].filter(
		box => box.scrollWidth > box.clientWidth + 1 || box.tagName != "HTML" && box.scrollHeight > box.clientHeight + 1).length`
	b.expect(cut, "0")
	// Each figure has its heading, and a name that fits the screen is on one line.
	b.expect(`[...document.querySelector("tbody tr").cells].slice(2).map(cell => getComputedStyle(cell, "::before").content)`,
		`"MEAN TURNS","VS `+name+`","WON/DREW/LOST","MIN","MAX"`)
	b.expect(`[...document.querySelectorAll("td.name span")].filter(name => name.offsetHeight > 30).map(name => name.textContent)`, name)

	// On a laptop no box hides a row, and with the last row in view, so are the headers.
	b.do(chromedp.EmulateViewport(1280, 800))
	b.expect(cut, "0")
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
		b.t.Fatal(err)
	}
	b.expect(cut, "0")
}
