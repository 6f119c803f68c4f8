package cases

// An answerRule says whether the cases of a file come with their turns.
type answerRule int

const (
	answersAbsent  answerRule = iota
	answersIgnored            // one with a label or a column is passed over
	answersOptional
	answersRequired
)

func (r answerRule) keepsAnswers() bool { return r >= answersOptional }

func (r answerRule) needed() []field {
	if r == answersRequired {
		return []field{pairsField, seedField, turnsField}
	}
	return []field{pairsField, seedField}
}

// counts is how many numbers a case may have.
func (r answerRule) counts() []int {
	if r == answersOptional {
		return []int{2, 3}
	}
	return []int{len(r.needed())}
}

func (r answerRule) layout() string {
	switch r {
	case answersRequired:
		return "PAIRS SEED TURNS"
	case answersOptional:
		return "PAIRS SEED [TURNS]"
	default:
		return "PAIRS SEED"
	}
}
