package arena

import (
	"testing"
	"time"

	"example.com/memarena/arena/internal/play"
)

// NoteSlowGamesAfter shortens the wait for one test.
func NoteSlowGamesAfter(t *testing.T, wait time.Duration) {
	usual := play.SlowGame
	play.SlowGame = wait
	t.Cleanup(func() { play.SlowGame = usual })
}
