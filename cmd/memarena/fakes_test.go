//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"example.com/memarena/cmd/cli"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

type playFunc func(*game.Board) error

func (f playFunc) Play(b *game.Board) error { return f(b) }

// myArena is a user's build, whose strategy plays as Alex, except in one game
// out of 50, when it does what its parameter says.
func myArena() {
	cli.Main(strategies.Family{
		Name: "Mine", Summary: "a user's idea", Params: []strategies.Param{{Name: "does", Default: "nothing"}},
		New: func(p strategies.Params) (strategies.Strategy, error) {
			alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
			return playFunc(func(b *game.Board) error {
				if b.Rand().IntN(50) != 0 {
					return alex.Play(b)
				}
				switch p["does"] {
				case "panic":
					panic("boom")
				case "error":
					return errors.New("no idea")
				case "gave-up":
					return nil
				case "illegal-flip":
					b.Flip(0)
					b.Flip(0)
				case "goexit":
					runtime.Goexit()
				case "hang":
					fmt.Fprintln(os.Stderr, "hanging")
					time.Sleep(time.Minute)
				}
				return alex.Play(b)
			}), err
		},
	})
}

// fakeBot is "fakebot MODE [N]". It tries the lowest card against each of the
// others, but does what MODE says in every game whose RANDOM is a multiple of N.
func fakeBot() {
	mode, every := os.Args[1], 1
	if len(os.Args) > 2 {
		_, _ = fmt.Sscan(os.Args[2], &every)
	}
	if pids, err := os.OpenFile("pids", os.O_WRONLY|os.O_APPEND, 0); err == nil {
		fmt.Fprintln(pids, os.Getpid())
	}
	in, layout := bufio.NewReader(os.Stdin), "%v\n"
	if mode == "windows" {
		layout = " %v \r\n"
	}
	flip := func(location int) (outcome string) {
		fmt.Printf(layout, location)
		if _, err := fmt.Fscanln(in, new(int), &outcome); err != nil {
			os.Exit(9)
		}
		return outcome
	}
	for games := 0; ; games++ {
		var pairs, known, random int
		line, _ := in.ReadString('\n')
		_, err := fmt.Sscanf(line, "game %d %d %d", &pairs, &known, &random)
		if err != nil || mode == "small" && pairs > 20 {
			break
		}
		for range known {
			_, _ = in.ReadString('\n')
		}
		fmt.Printf(layout, "ready")
		if random%every == 0 {
			misbehave(mode, games, flip)
		}
		gone, outcome := make([]bool, 2*pairs), ""
		for first := 0; outcome != "done"; first++ {
			for second := first + 1; !gone[first]; second++ {
				if gone[second] {
					continue
				}
				for label := 0; mode == "forgets" && label < pairs; label++ {
					fmt.Println("forget", label)
				}
				flip(first)
				outcome = flip(second)
				gone[first], gone[second] = outcome != "miss", outcome != "miss"
			}
		}
		if mode == "one-game" {
			return
		}
	}
	if mode == "lingers" {
		time.Sleep(time.Minute)
	}
}

func misbehave(mode string, games int, flip func(int) string) {
	switch mode {
	case "exits":
		fmt.Fprintln(os.Stderr, "my last \x1b[31mwords")
		os.Exit(3)
	case "hangs":
		fmt.Fprintln(os.Stderr, "hanging")
		time.Sleep(time.Minute)
	case "unfinished":
		fmt.Print("0")
		time.Sleep(time.Minute)
	case "prose":
		fmt.Println("thinking hard")
	case "endless":
		for err := error(nil); err == nil; {
			_, err = fmt.Print(strings.Repeat("7", 1000))
		}
	case "deaf":
		for err := error(nil); err == nil; {
			_, err = fmt.Print("0\n2\n0\n3\n") // until it is lucky, or for ever
		}
	case "floods":
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 100_000))
	case "illegal":
		flip(0)
		flip(-1)
	case "learns":
		if games > 0 {
			flip(1)
		}
	case "spies":
		if strings.Contains(strings.Join(os.Environ(), " "), "MEMARENA_") {
			os.Exit(4)
		}
	}
}
