package bot

import (
	"errors"
	"fmt"
	"time"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/strategies/game"
)

// fault explains a line that was not the one expected, or the error of reading it.
func (b *bot) fault(line []byte, err error) *game.Fault {
	const useStderr = "print anything else to stderr"
	switch {
	case b.deadline.Stop():
		return b.timedOut(line)
	case err == nil:
		return b.faultf(game.FaultProtocol, "expected %s, got %.80q; %s", b.expected(), line, useStderr)
	case errors.Is(err, errLongLine):
		return b.faultf(game.FaultProtocol, "expected %s, got a line over 4 KiB that starts %.40q; %s", b.expected(), line, useStderr)
	}

	state := b.process.Exit(time.Second)
	if state == nil {
		return b.faultf(game.FaultCrash, "closed its stdout before sending %s", b.expected())
	}
	if child.Terminated(state) {
		// A scheduler or a shutdown signals every process at once. If our own
		// signal is on its way, this must not be saved as the bot's fault.
		select {
		case <-b.watched.Done():
		case <-time.After(2 * time.Second):
		}
	}
	return b.faultf(game.FaultCrash, "ended (%v) before sending %s%s", state, b.expected(), unfinished(line))
}

func (b *bot) timedOut(line []byte) *game.Fault {
	return b.faultf(game.FaultTimeout, "used up its %v before sending %s%s; if it is not just slow, end each line and flush stdout",
		b.limit, b.expected(), unfinished(line))
}

func (b *bot) faultf(kind game.FaultKind, format string, args ...any) *game.Fault {
	fault := &game.Fault{Kind: kind, Message: fmt.Sprintf(format, args...)}
	if b.turn == 0 && b.games > 0 {
		fault.Detail = `This came after an earlier game, so a replay may not show it. After "done", a bot must read the next "game" line.`
	}
	return fault
}

func (b *bot) expected() string {
	if b.turn == 0 {
		return `"ready"`
	}
	return fmt.Sprintf("a location on turn %d", b.turn)
}

func unfinished(line []byte) string {
	if len(line) == 0 {
		return ""
	}
	return fmt.Sprintf(", only the unfinished line %.80q", line)
}
