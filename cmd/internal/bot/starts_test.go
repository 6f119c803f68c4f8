package bot

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestACrowdStartsInTurnAndStuckBotsDoNotStopIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts, began := NewStarts(1), time.Now()
		var leave func()
		for range cap(starts.places) {
			leave = starts.admit(t.Context())
		}
		time.AfterFunc(time.Second, leave)
		for _, want := range []time.Duration{time.Second, crowdLimit} {
			starts.admit(t.Context())
			if time.Since(began) != want {
				t.Errorf("admitted after %v, want %v", time.Since(began), want)
			}
		}
	})
}
