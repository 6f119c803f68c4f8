package solution

import (
	"context"
	"testing"
	"time"

	"example.com/memarena/cmd/internal/countsteps/cases"
)

func failingWhen(kind Kind, fails func(cases.Input) bool) trial {
	return func(_ context.Context, in cases.Input) (*Failure, error) {
		if fails(in) {
			return &Failure{Input: in, Kind: kind}, nil
		}
		return nil, nil
	}
}

func TestAFailureIsReducedToItsSmallestBoard(t *testing.T) {
	first := &Failure{Input: cases.Input{Pairs: 900_000, Seed: 77}, Kind: Crash}
	for want, fails := range map[int]func(cases.Input) bool{
		1:     func(cases.Input) bool { return true },
		9:     func(in cases.Input) bool { return in.Pairs >= 9 },
		65537: func(in cases.Input) bool { return in.Pairs > 1<<16 },
		10:    func(in cases.Input) bool { return in.Pairs%10 == 0 },
		4:     func(in cases.Input) bool { return in.Pairs > 500 || in.Pairs == 4 && in.Seed > 1<<30 },
		1001:  func(in cases.Input) bool { return in.Pairs > 1000 && (in.Pairs > 1020 || in.Seed == 1) },
	} {
		got, err := reduce(t.Context(), first, nil, failingWhen(WrongAnswer, fails), time.Minute)
		if err != nil || got == nil || got.Pairs != want || !fails(got.Input) {
			t.Errorf("got %+v, %v, want %d pairs", got, err, want)
		}
	}
}

// A JVM starts only some tens of times before the time is up.
func TestAFewRunsComeCloseToWhereABugBegins(t *testing.T) {
	first := &Failure{Input: cases.Input{Pairs: 787_654, Seed: 77}, Kind: WrongAnswer}
	for runs, most := range map[int]int{5: 100_000, 12: 40_400, 22: 40_000} {
		try := failingWhen(WrongAnswer, func(in cases.Input) bool {
			runs--
			return runs >= 0 && in.Pairs >= 40_000
		})
		got, err := reduce(t.Context(), first, nil, try, time.Minute)
		if err != nil || got == nil || got.Pairs > most {
			t.Errorf("got %+v, %v, want at most %d pairs", got, err, most)
		}
	}
}

func TestOnlyASmallerWrongAnswerOrCrashCounts(t *testing.T) {
	first := &Failure{Input: cases.Input{Pairs: 100, Seed: 77}, Kind: WrongAnswer}
	for name, try := range map[string]trial{
		"right below": failingWhen(Crash, func(in cases.Input) bool { return in.Pairs >= 100 }),
		"slow below":  failingWhen(TimeOut, func(cases.Input) bool { return true }),
		"stuck below": func(ctx context.Context, _ cases.Input) (*Failure, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		},
	} {
		got, err := reduce(t.Context(), first, nil, try, 20*time.Millisecond)
		if got != nil || err != nil {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}
