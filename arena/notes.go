package arena

import (
	"fmt"
	"time"
)

// slowGame is how long a game may take before the user is told whose it is.
var slowGame = 30 * time.Second

// A sighting is a game in progress, and when it was first seen.
type sighting struct {
	entrant, played int32
	since           time.Time
}

func (r *run) note(text string) (err error) {
	if r.OnNote != nil {
		defer recoverHook("OnNote", &err)
		r.OnNote(text)
	}
	return nil
}

// noteSlowGames names, once, each entrant that is long over a game. A bot has its timeout instead.
func (r *run) noteSlowGames(now time.Time) error {
	for _, c := range r.window {
		entrant, played := c.playing.Load(), c.played.Load()
		if seen := c.sighting; seen.since.IsZero() || seen.entrant != entrant || seen.played != played {
			c.sighting = sighting{entrant, played, now}
		}
		if entrant == nobody || c.stage.isBot[entrant] || now.Sub(c.sighting.since) < slowGame {
			continue
		}
		name := c.stage.roster[entrant].Name
		if r.slow[name] {
			continue
		}
		r.slow[name] = true
		err := r.note(fmt.Sprintf("%s has spent %v on seed %d at %s; if it is stuck, interrupt the run and replay that seed",
			name, slowGame, c.first+int(played), c.stage.title()))
		if err != nil {
			return err
		}
	}
	return nil
}

// noteUnsavedFaults tells of the faults on seeds that an interrupted run did not finish.
func (r *run) noteUnsavedFaults() error {
	for _, s := range r.stages {
		for e := range s.roster {
			fault := s.faults[e].Load()
			if fault == nil || s.carried[e] || !s.page.in(e) {
				continue
			}
			err := r.note(fmt.Sprintf("%s had a fault past the seeds that were finished: %s on seed %d at %s: %s",
				fault.Strategy, fault.Kind, fault.Seed, s.title(), fault.Message))
			if err != nil {
				return err
			}
		}
	}
	return nil
}
