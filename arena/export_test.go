package arena

import (
	"testing"
	"time"
)

// NoteSlowGamesAfter shortens the wait for one test.
func NoteSlowGamesAfter(t *testing.T, wait time.Duration) {
	usual := slowGame
	slowGame = wait
	t.Cleanup(func() { slowGame = usual })
}
