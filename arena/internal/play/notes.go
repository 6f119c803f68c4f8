package play

import (
	"fmt"
	"time"
)

// SlowGame is how long a game may take before the user is told whose it is.
var SlowGame = 30 * time.Second

// A sighting is a game in progress, and when it was first seen.
type sighting struct {
	entrant, played int32
	since           time.Time
}

// noteSlowGames names, once, each entrant that is long over a game. A bot has its timeout instead.
func (s *Session) noteSlowGames(now time.Time) {
	for _, c := range s.window {
		playing, played := c.playing.Load(), c.played.Load()
		if seen := c.sighting; seen.since.IsZero() || seen.entrant != playing || seen.played != played {
			c.sighting = sighting{playing, played, now}
		}
		if playing == nobody || now.Sub(c.sighting.since) < SlowGame {
			continue
		}
		if entrant := c.table.Roster[playing]; !entrant.Bot && !s.slow[entrant.Name] {
			s.slow[entrant.Name] = true
			s.OnNote(fmt.Sprintf("%s has spent %v on seed %d at %s; if it is stuck, interrupt the run and replay that seed",
				entrant.Name, SlowGame, c.first+int(played), c.table.Name))
		}
	}
}

// noteUnsavedFaults tells of the faults on seeds that an interrupted session did not finish.
func (s *Session) noteUnsavedFaults() {
	for _, t := range s.Tables {
		for e, entrant := range t.Roster {
			if fault := t.faults[e].Load(); fault != nil && entrant.Saved == nil && t.Sums.In(e) {
				s.OnNote(fmt.Sprintf("%s had a fault past the seeds that were finished: %s on seed %d at %s: %s",
					entrant.Name, fault.Kind, fault.Seed, t.Name, fault.Message))
			}
		}
	}
}
