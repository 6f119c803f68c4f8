package bot

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/strategies/game"
)

// fault explains a line that was not the one expected, or the error of reading it.
func (s *session) fault(raw []byte, err error) *game.Fault {
	line := string(raw)
	_, isForget := parseForget(raw)
	switch {
	case s.deadline.Stop():
		return s.timedOut(line)
	case err == nil && isForget:
		return s.unexpected("%.80q; a bot may forget only under --memory", line)
	case err == nil:
		return s.unexpected("%.80q; print anything else to stderr", line)
	case errors.Is(err, errLongLine):
		return s.unexpected("a line over 4 KiB that starts %.40q; print anything else to stderr", line)
	}

	state := s.process.Exit(exitLimit)
	if state == nil {
		return s.faultf(game.FaultCrash, "closed its stdout before sending %s", s.expected())
	}
	if child.Terminated(state) {
		// A scheduler or a shutdown signals every process at once. If our own
		// signal is on its way, this must not be saved as the bot's fault.
		select {
		case <-s.watched.Done():
		case <-time.After(signalLimit):
		}
	}
	return s.faultf(game.FaultCrash, "ended (%v) before sending %s%s", state, s.expected(), unfinished(line))
}

func (s *session) unexpected(got, line string) *game.Fault {
	return s.faultf(game.FaultProtocol, "expected %s, got "+got, s.expected(), line)
}

func (s *session) timedOut(line string) *game.Fault {
	fault := s.faultf(game.FaultTimeout,
		"used up its %v before sending %s%s; if it is not just slow, end each line and flush stdout",
		s.limit, s.expected(), unfinished(line))
	fault.Detail = strings.TrimSpace(s.deadline.Account() + "\n" + fault.Detail)
	return fault
}

func (s *session) faultf(kind game.FaultKind, format string, args ...any) *game.Fault {
	fault := &game.Fault{Kind: kind, Message: fmt.Sprintf(format, args...)}
	switch {
	case s.turn > 0:
	case s.games > 0:
		fault.Detail = `This came after an earlier game, so a replay may not show it. ` +
			`After "done", a bot must read the next "game" line.`
	case s.bounded && kind == game.FaultCrash:
		fault.Detail = `If it failed on the "game" line: under --memory that ends in a fourth number, MEMORY.`
	}
	return fault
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

// blameEarlyForget, when deferred, adds the likely cause to an over-memory
// fault with which the referee is unwinding the bot.
func blameEarlyForget() {
	unwinding := recover()
	if unwinding == nil {
		return
	}
	ended, ok := unwinding.(interface{ Unwrap() error })
	if ok {
		fault, isFault := errors.AsType[*game.Fault](ended.Unwrap())
		if isFault && fault.Kind == game.FaultOverMemory {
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
