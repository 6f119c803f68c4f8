package bot

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"

	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/strategies/game"
)

// fault explains a line that was not the one expected, or the error of reading it.
func (s *session) fault(raw []byte, err error) *game.Fault {
	line := string(raw)
	switch {
	case s.deadline.Stop():
		return s.timedOut(line)
	case err == nil:
		return s.faultf(game.FaultProtocol, "expected %s, got %.80q%s; %s",
			s.expected(), line, s.progress(), s.lineHint(raw))
	case errors.Is(err, errLongLine):
		return s.faultf(game.FaultProtocol, "expected %s, got a line over 4 KiB that starts %.40q%s",
			s.expected(), line, s.progress())
	}

	state := s.process.Exit(exitLimit)
	if state == nil {
		return s.faultf(game.FaultCrash, "closed its stdout before sending %s%s", s.expected(), s.progress())
	}
	if child.Terminated(state) {
		// A scheduler or a shutdown signals every process at once. If our own
		// signal is on its way, this must not be saved as the bot's fault.
		select {
		case <-s.watched.Done():
		case <-time.After(signalLimit):
		}
	}
	s.process.Kill()
	return s.faultf(game.FaultCrash, "ended (%v) before sending %s%s%s%s",
		state, s.expected(), unfinished(line), s.progress(), s.crashHint())
}

func (s *session) timedOut(line string) *game.Fault {
	fault := s.faultf(game.FaultTimeout, "used up its %v before sending %s%s%s%s",
		s.limit, s.expected(), unfinished(line), s.progress(), s.silenceHint(line))
	fault.Detail = strings.TrimSpace(s.deadline.Account() + "\n" + fault.Detail)
	return fault
}

func (s *session) faultf(kind game.FaultKind, format string, args ...any) *game.Fault {
	fault := &game.Fault{Kind: kind, Message: fmt.Sprintf(format, args...)}
	if s.turn == 0 && s.games > 0 {
		fault.Detail = `This came after an earlier game, so a replay may not show it. ` +
			`After "done", a bot must read the next "game" line.`
	}
	return fault
}

// advice says what helps against a fault that may pass. A program that fails before its game is more likely broken.
func (b *bot) advice() string {
	switch {
	case b.spec.Entry || b.session == nil || b.session.turn == 0:
		return ""
	case b.host.Log != nil:
		return "; --timeout gives it time to wait or retry, and the next run with this --log plays the game again"
	}
	return "; --timeout gives it time to wait or retry, and --log keeps its finished games for the next run"
}

// progress says how far the bot had got in its game.
func (s *session) progress() (text string) {
	if len(s.last) > 0 {
		text = fmt.Sprintf("; it last sent %.40q", s.last)
	}
	if s.turn > 0 {
		text += ", with " + display.Count(s.left, "pair") + " left"
	}
	if s.turn > 0 && s.misses > 0 {
		text += ", after " + display.Count(s.misses, "turn") + " without a match"
	}
	return text
}

// lineHint says what is wrong with a line that was not expected.
func (s *session) lineHint(line []byte) string {
	_, isNumber := parseNumber(line)
	switch {
	case isForgetting(line) && !s.bounded:
		return "a bot may forget only under --memory"
	case isForgetting(line):
		return `write "forget" and one label, on a line for each`
	case isNumber:
		return `say "ready" before the first flip of each game`
	case isReady(line):
		return `say "ready" once in a game, which goes on until "done"`
	case s.turn > 0 && !bytes.ContainsFunc(line, unicode.IsLetter):
		return "send one whole number on each line"
	}
	return "print anything else to stderr"
}

func isForgetting(line []byte) bool { return bytes.HasPrefix(bytes.ToLower(line), []byte("forget")) }

// silenceHint says why a bot may have run out of time. It has none for one that was still playing.
func (s *session) silenceHint(unfinished string) string {
	switch {
	case time.Since(s.heard) < s.limit/2:
		return ""
	case unfinished != "":
		return "; end each line"
	case isForgetting(s.last):
		return `; if it is not just slow, it may be waiting for a reply, and "forget" gets none`
	case len(s.last) == 0 || isReady(s.last):
		return "; if it is not just slow, end each line and flush stdout"
	}
	return `; if it is not just slow, it may have stopped before "done"`
}

// refusal is how the languages say that something could not be opened or found.
var refusal = regexp.MustCompile(`(?i)permission denied|operation not permitted|AccessDeniedException|` +
	`ModuleNotFoundError|cannot find (module|package)`)

// crashHint goes by the stderr of a bot that has ended.
func (s *session) crashHint() string {
	stderr := s.process.Stderr()
	switch {
	case s.confined && refusal.MatchString(stderr):
		return "; the sandbox lets it read only its own folder and its language's installation, " +
			"and write only in $TMPDIR"
	case s.bounded && s.turn == 0 && strings.Contains(stderr, "too many values to unpack"):
		return `; under --memory the "game" line has a fourth number`
	}
	return ""
}

func (s *session) expected() string {
	if s.turn == 0 {
		return `"ready"`
	}
	return fmt.Sprintf("a location on turn %d", s.turn)
}

func unfinished(line string) string {
	if line == "" {
		return ""
	}
	return fmt.Sprintf(", only the unfinished line %.80q", line)
}

// explainReferee, when deferred, adds what only the protocol knows to a fault with
// which the referee is unwinding the bot.
func (s *session) explainReferee() {
	unwinding := recover()
	if unwinding == nil {
		return
	}
	ended, ok := unwinding.(interface{ Unwrap() error })
	if ok {
		fault, isFault := errors.AsType[*game.Fault](ended.Unwrap())
		switch {
		case !isFault:
			s.stopped = true
		case fault.Kind == game.FaultIllegalFlip && strings.Contains(fault.Message, string(s.last)): // It says enough.
		case fault.Kind != game.FaultOverMemory:
			fault.Message += s.progress()
		case s.forgotEarly:
			fault.Message += `; a "forget" that came before "ready" was ignored`
		}
	}
	panic(unwinding)
}

// lastWords returns the stderr of a process that has ended in a game, as an error.
func (s *session) lastWords(save bool) error {
	stderr := s.process.Stderr()
	if stderr == "" {
		return nil
	}
	if !save {
		return fmt.Errorf("its last stderr:\n%s", stderr)
	}
	return &savedStderr{game.Fault{Log: stderr}}
}

// A savedStderr wraps a fault whose Log the arena saves.
type savedStderr struct{ fault game.Fault }

func (e *savedStderr) Error() string { return "its last stderr:\n" + e.fault.Log }

func (e *savedStderr) Unwrap() error { return &e.fault }
