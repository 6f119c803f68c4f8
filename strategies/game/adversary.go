package game

func adversaryFacts(r Rules) Facts {
	f := Facts{Adaptive: true, TakesSalt: true, Floor: 2*int64(r.Pairs) - 1}
	if r.Memory > 0 {
		f.Note = "With bounded memory the adversary is no worst case: fair shuffles can take longer. " +
			"Try --dealer denier."
		f.Caption = "With bounded memory the adversary is no worst case: shuffles can take longer."
	}
	return f
}

// The adversary fixes each card when it is first flipped, so that luck never
// saves a turn. A single is a dealt card whose mate is not yet dealt.
type adversary struct {
	issued    int     // how many symbols have appeared
	singles   []int32 // their symbols, oldest first, from index oldest on
	oldest    int
	newOnTurn int64 // the last turn on which a new symbol appeared
}

func newAdversary() hook { return new(adversary) }

func (a *adversary) start(r *Referee) {
	*a = adversary{singles: a.singles[:0], newOnTurn: -1}
	for location := range r.deck {
		r.deck[location] = undealt
	}
}

func (a *adversary) decide(r *Referee, location int) {
	if r.cells[location] != undealt {
		return
	}
	singles := a.singles[a.oldest:]
	second := r.upAt >= 0

	// After a new first card, an old single's mate costs the player an extra turn.
	costly := second && a.newOnTurn == r.turns() && len(singles) > 1
	var symbol int32
	if a.issued < len(r.symbols) && !costly {
		symbol = r.symbols[a.issued]
		a.issued++
		a.singles, a.newOnTurn = append(a.singles, symbol), r.turns()
	} else {
		if second && singles[0] == r.cells[r.upAt] && len(singles) > 1 {
			singles[0], singles[1] = singles[1], singles[0]
		}
		symbol = singles[0]
		a.oldest++
	}
	r.deck[location], r.cells[location] = symbol, symbol
}
