package bot

import (
	"context"
	"runtime"
	"sync"
	"time"
)

const (
	startsPerCore = 6
	// crowdLimit is how long a start holds up others. One that takes longer is more likely stuck than busy.
	crowdLimit = 4 * time.Second
	// settleLimit is how long after its own start a bot's first game waits for other bots to start.
	settleLimit = 10 * time.Second
)

// Starts keeps the bots that are starting from taking the processors from one
// that is on the clock. Only so many start at once, and a first game waits for them.
type Starts struct {
	places chan struct{}

	mu    sync.Mutex
	count int
	over  chan struct{} // closed when the count falls to 0
}

// NewStarts returns the Starts of a run in which so many workers each start every bot.
func NewStarts(workers int) *Starts {
	return &Starts{places: make(chan struct{}, startsPerCore*max(workers, runtime.GOMAXPROCS(0)))}
}

// admit waits for a place, and returns the function that gives it up.
func (s *Starts) admit(ctx context.Context) (leave func()) {
	if s == nil {
		return func() {}
	}
	select {
	case s.places <- struct{}{}:
	case <-ctx.Done():
		return func() {}
	}
	leave = sync.OnceFunc(func() { <-s.places })
	time.AfterFunc(crowdLimit, leave)
	return leave
}

func (s *Starts) add(change int) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.count == 0 {
		s.over = make(chan struct{})
	}
	s.count += change
	if s.count == 0 {
		close(s.over)
	}
}

func (s *Starts) await(ctx context.Context, until time.Time) {
	if s == nil {
		return
	}
	s.mu.Lock()
	over := s.over
	s.mu.Unlock()
	select {
	case <-over:
	case <-ctx.Done():
	case <-time.After(time.Until(until)):
	}
}
