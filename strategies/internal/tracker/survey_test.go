package tracker

import (
	"testing"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/mates"
)

// watch plays games, and calls look at each flip that the fitted policy has chosen.
func watch(t *testing.T, rules game.Rules, look func(*Player)) {
	t.Helper()
	referee, err := game.NewReferee(rules)
	if err != nil {
		t.Fatal(err)
	}
	player, looks := new(Player), 0
	referee.OnFlip = func(game.Card) {
		if player.policy == &player.fitted && len(player.graph.Forced()) == 0 &&
			player.fitted.all == player.fitted.word(player.graph.Open()) {
			look(player)
			looks++
		}
	}
	for seed := range 5 {
		if err := referee.Deal(seed); err != nil {
			t.Fatal(err)
		}
		if _, err := referee.Play(t.Context(), player.Play); err != nil {
			t.Fatal(err)
		}
	}
	if looks == 0 {
		t.Errorf("%+v: no flip was watched", rules)
	}
}

// plainSurvey works every figure out from its definition.
func plainSurvey(n numbering, g *mates.Graph) survey {
	s := survey{numbering: n, all: n.word(g.Open())}
	s.size = count(s.all)
	for card := range members(s.all) {
		s.mates[card] = n.word(g.Mates(n.location[card]))
		s.degree[card] = count(s.mates[card])
		s.ends += s.degree[card]
		s.shares += shareOf(s.degree[card])
		for degree := s.degree[card] + 1; degree <= s.size; degree++ {
			s.below[degree] |= bit(card)
		}
		for other := range members(s.all &^ s.mates[card]) {
			s.apart[other] += shareOf(s.degree[card])
		}
	}
	return s
}

func TestTheSurveyKeepsUpWithTheGraph(t *testing.T) {
	for _, rules := range []game.Rules{
		{Pairs: 12, Memory: 1}, {Pairs: 32, Memory: 3, Known: 9}, {Pairs: 40, Memory: 2},
	} {
		watch(t, rules, func(p *Player) {
			got, want := p.fitted.survey, plainSurvey(p.fitted.numbering, &p.graph)
			for card := range members(^got.all) { // What it says of cards that have left is never read.
				got.mates[card], got.degree[card], got.apart[card] = 0, 0, 0
			}
			if got != want {
				t.Fatalf("%+v:\ngot  %v\nwant %v", rules, got, want)
			}
		})
	}
}
