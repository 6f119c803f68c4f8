//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// textOf is the expression for an element's text.
func textOf(selector string) string { return `document.querySelector("` + selector + `").textContent` }

// locationsOf is the expression for the locations of some cards.
func locationsOf(selector string) string {
	return `[...document.querySelectorAll("` + selector + `")].map(card => card.dataset.location)`
}

// unreadable counts the cards that are too small, hide their location, or lie where
// no scrolling down leads or under the key; and the boxes whose text is cut.
const unreadable = `[...document.querySelectorAll(".board .card")].filter(card => {
	const box = card.getBoundingClientRect(), corner = getComputedStyle(card, "::before");
	return box.width < 32 || box.height < 32 || box.left < 0 || box.right > innerWidth ||
		box.bottom > card.closest("section").getBoundingClientRect().bottom + 1 ||
		parseFloat(getComputedStyle(card).fontSize) < 12 ||
		parseFloat(corner.fontSize) < 10 || corner.visibility != "visible";
}).length + [...document.querySelectorAll(".words, .board .card")].filter(
	box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length`

// fitsEveryScreen ends on a phone's. The one of 640 by 400 is a laptop's at twice the zoom.
func (b *browser) fitsEveryScreen() {
	b.t.Helper()
	for _, size := range [][2]int64{{1280, 800}, {640, 400}, {844, 390}, {375, 553}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		readable := fmt.Sprintf("innerWidth == %d && %s && %s == 0", size[0], fits, unreadable)
		if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](readable)); err != nil {
			b.t.Fatalf("the page cannot be read on a screen of %v: %v", size, err)
		}
	}
}

// Each key waits for the page to be painted, so these checks press few.
func (b *browser) checkSteppingThroughAReplay() {
	const board = `[...document.querySelectorAll("#board .card")].map(card => card.classList[1][0] + card.textContent).join(" ")`
	b.open("replay.html", 0, "replay", "--pairs", "7", "--seed", "123456")
	b.expect(fits, "true")
	b.do(chromedp.Click("#next"), chromedp.Click("#next"), chromedp.Click("#back"), chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 5)))
	b.expect(textOf("#status"), "Turn 6 of 12: locations 3 and 7 show 5 and 5, a match. Pairs left: 5.")
	b.expect(textOf("#kind"), "collect")
	b.expect(board, "s6 s1 g m5 s4 g s0 m5 u u u u u u") // seen, gone, matched and unseen
	b.expect("location.hash", "#turn=6")
	b.do(chromedp.KeyEvent(kb.End + kb.ArrowRight))
	b.expect(textOf("#status"), "Done in 12 turns.")
	b.expect(board, strings.TrimSpace(strings.Repeat("g ", 14)))
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.expect(textOf("#status"), "Turn 12 of 12: locations 13 and 8 show 2 and 2, a match. Pairs left: 0.")
	b.visit("replay.html?again#turn=6")
	b.expect(textOf("#status")+".slice(0, 9)", "Turn 6 of")

	b.open("fault.html", 1, "replay", "--pairs", "7", "--seed", "1", "--dealer", "adversary", "--bot", `talker=printf 'ready\n0\n1\n5\n`+markup+`\n'`)
	b.do(chromedp.Focus("#last"), chromedp.KeyEvent(kb.Enter))
	b.fitsEveryScreen()
	b.expect("document.activeElement.id + document.activeElement.ariaDisabled", "lasttrue")
	b.expect(textOf("#status")+`.includes("</script><img") && `+locationsOf("#board .up"), "5")
}

func (b *browser) checkReplaysOfEveryKind() {
	// The largest board.
	b.open("big.html", 0, "replay", "--pairs", "200", "--seed", "1")
	b.do(chromedp.KeyEvent(kb.End + kb.ArrowLeft))
	b.fitsEveryScreen()
	b.expect(`location.hash + " " + document.querySelectorAll("#board .card").length`, "#turn=324 400")
	b.expect(textOf("#status")+".slice(0, 15)", "Turn 324 of 324")
	b.expect(locationsOf("#board .match")+".length", "2")

	// On the deck 6 1 3 5 4 3 0 5 2 6 4 1 0 2, this bot leaves Alex on turn 5, and then flips a card that is gone.
	const name = `<img src>`
	b.open("two.html", 1, "replay", "alex", "--bot", name+`=printf 'ready\n0\n1\n2\n3\n4\n5\n2\n5\n8\n9\n6\n5\n'`, "--pairs", "7", "--seed", "123456")
	b.fitsEveryScreen()
	b.expect(textOf("section + section h2")+" + document.images.length", name+"0")
	b.do(chromedp.KeyEvent(kb.Tab+kb.Enter), chromedp.WaitVisible("a.parting.here"))
	b.expect(textOf("#notices .here"), "They part on turn 5.")
	b.expect(locationsOf("#board .up")+` + " " + `+locationsOf("#board2 .up"), "6,7 8,9")
	b.do(chromedp.Click("a.fault"), chromedp.WaitVisible("a.fault.here"))
	b.expect(textOf("#status2"), "Fault: illegal-flip: turn 6 flipped location 5, whose card has left the board; under --budget that only costs the turn")
	b.expect(locationsOf("#board2 .up")+` + " " + `+locationsOf(".board .bad"), "6 5")
	b.do(chromedp.KeyEvent(kb.End))
	b.expect(textOf("#status"), "Done in 12 turns.")
	b.expect(locationsOf("#board2 .bad"), "5")
	b.do(chromedp.KeyEvent(kb.Home))
	b.expect(locationsOf(".board .unseen")+".length", "28")

	// On the same deck, this bot forgets the 3 at location 2, and so misses on turn 3.
	b.open("memory.html", 1, "replay", "--bot", `b=printf 'ready\n0\n2\nforget 1\n1\n3\nforget 1\nforget 2\n5\n4\n6\n'`, "--memory", "1", "--pairs", "7", "--seed", "123456")
	b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 3)))
	b.fitsEveryScreen()
	b.expect(textOf("#why"), "The other 3, at 2, was forgotten on turn 1.")
	b.expect(textOf("#holding"), "holds 0=6 1=3 2=4")
	b.expect(locationsOf("#board .held")+` + " " + `+locationsOf("#board .forgotten")+` + " " + `+locationsOf("#board .mate"), "0 1,2,3 2")

	// A game that is longer than a page.
	b.open("long.html", 1, "replay", "random", "--pairs", "200", "--seed", "1", "--max-turns", "20500")
	b.do(chromedp.KeyEvent(kb.Tab+kb.Enter), chromedp.WaitVisible("a.fault.here"))
	b.expect(textOf("#status")+".slice(0, 29)", "Fault: turn-limit: turn 20500")
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.expect(textOf("#status")+".slice(0, 21)", "Turn 20,000 of 20,500")

	// A traceback of many lines ends in view.
	b.open("crash.html", 1, "replay", "--seed", "1", "--bot", `b=sh -c 'seq 200 >&2; echo KeyError >&2; exit 1'`)
	b.do(chromedp.KeyEvent(kb.End))
	b.expect(`(() => {
		const log = document.getElementById("log"), text = log.firstChild, last = new Range();
		last.setStart(text, text.length - 8);
		last.setEnd(text, text.length);
		const at = last.getBoundingClientRect();
		return document.elementFromPoint(at.left + 1, at.bottom - 1) == log && last;
	})()`, "KeyError")

	// On its second turn survey passes by the first card, which it has seen.
	words := "cat, red fox, cat, <b>, <b>, red fox" + strings.Repeat(", Donaudampfschifffahrtsgesellschaft", 2)
	if err := os.WriteFile(filepath.Join(b.dir, "words.txt"), []byte(words), 0o666); err != nil {
		b.t.Fatal(err)
	}
	b.open("words.html", 0, "replay", "survey", "alex", "--decks", "words.txt", "--seed", "0")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight))
	b.fitsEveryScreen()
	b.expect(textOf("#kind")+" + "+locationsOf("#board .knew")+" + "+textOf("#board .knew"), "pass0cat")
	b.checkHighContrast()

	b.open("known.html", 0, "replay", "--known", "5", "--seed", "1")
	b.expect(locationsOf("#board .known")+`.length + " " + `+textOf("#key li:has(.known)"), "5 known before play")
}

func (b *browser) checkHighContrast() {
	force := func(features ...*emulation.MediaFeature) {
		params := emulation.SetEmulatedMediaParams{Features: features}
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, params); err != nil {
			b.t.Fatal(err)
		}
	}
	force(&emulation.MediaFeature{Name: "forced-colors", Value: "active"})
	defer force()
	b.expect(`matchMedia("(forced-colors: active)").matches && new Set(["unseen", "seen", "up", "match"].map(
		look => getComputedStyle(document.querySelector("#key ." + look)).backgroundColor)).size`, "4")
}
