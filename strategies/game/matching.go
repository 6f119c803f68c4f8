package game

import "slices"

// A matching is a pairing of the cards that pairs no two that were denied. It
// is mended by Edmonds' search for an augmenting path.
type matching struct {
	mates  []int
	denied [][]bool
	forced []bool // the card has the same mate in every pairing that fits

	// The search grows a tree of alternating paths. A card is outer if a path
	// of even length reaches it, and a blossom is an odd cycle of outer cards.
	parent []int
	base   []int // of the card's blossom
	outer  []bool
	marked []bool
	queue  []int
	goal   int
}

func (m *matching) reset(cards int) {
	if m.mates == nil {
		m.mates, m.parent, m.base = make([]int, cards), make([]int, cards), make([]int, cards)
		m.forced, m.outer, m.marked = make([]bool, cards), make([]bool, cards), make([]bool, cards)
		m.denied = slices.Collect(slices.Chunk(make([]bool, cards*cards), cards))
	}
	clear(m.forced)
	for card := range cards {
		m.mates[card] = cards - 1 - card
		clear(m.denied[card])
	}
}

// deny rules out that two cards are mates, and reports false if no pairing would then fit.
func (m *matching) deny(a, b int) bool {
	m.denied[a][b], m.denied[b][a] = true, true
	if m.mates[a] != b {
		return true
	}
	m.mates[a], m.mates[b] = none, none
	if !m.forced[a] && m.search(a, b) {
		return true
	}
	m.denied[a][b], m.denied[b][a] = false, false
	m.mates[a], m.mates[b] = b, a
	m.forced[a], m.forced[b] = true, true
	return false
}

// search pairs all the cards again, if a path joins the two that have no mate.
func (m *matching) search(root, goal int) bool {
	for card := range m.mates {
		m.parent[card], m.base[card], m.outer[card] = none, card, false
	}
	m.goal, m.queue = goal, m.queue[:0]
	m.reach(root)
	for i := 0; i < len(m.queue); i++ { //nolint:intrange // The queue grows meanwhile.
		card := m.queue[i]
		for other, denied := range m.denied[card] {
			switch {
			case denied || m.forced[other] || m.base[other] == m.base[card] || m.mates[card] == other:
			case m.outer[other]:
				m.shrink(card, other)
			case m.parent[other] == none:
				m.parent[other] = card
				m.reach(m.mates[other])
			}
			if m.parent[m.goal] != none {
				m.augment(m.goal)
				return true
			}
		}
	}
	return false
}

// reach makes a card outer, and tries the goal at once: most searches end within a few steps.
func (m *matching) reach(card int) {
	m.outer[card] = true
	m.queue = append(m.queue, card)
	if !m.denied[card][m.goal] {
		m.parent[m.goal] = card
	}
}

// augment swaps the pairs along the path from a card to the root.
func (m *matching) augment(card int) {
	for card != none {
		parent := m.parent[card]
		next := m.mates[parent]
		m.mates[card], m.mates[parent] = parent, card
		card = next
	}
}

// shrink makes one blossom of the cycle that joins two outer cards.
func (m *matching) shrink(a, b int) {
	base := m.commonBase(a, b)
	clear(m.marked)
	m.markPath(a, b, base)
	m.markPath(b, a, base)
	for card := range m.mates {
		if m.marked[m.base[card]] {
			m.base[card] = base
			if !m.outer[card] {
				m.reach(card)
			}
		}
	}
}

// commonBase returns where the paths from two outer cards to the root meet.
func (m *matching) commonBase(a, b int) int {
	clear(m.marked)
	for a = m.base[a]; m.mates[a] != none; a = m.base[m.parent[m.mates[a]]] {
		m.marked[a] = true
	}
	m.marked[a] = true
	b = m.base[b]
	for !m.marked[b] {
		b = m.base[m.parent[m.mates[b]]]
	}
	return b
}

// markPath marks the blossoms from a card down to the base, and lets paths run the other way round the cycle.
func (m *matching) markPath(card, across, base int) {
	for m.base[card] != base {
		mate := m.mates[card]
		m.marked[m.base[card]], m.marked[m.base[mate]] = true, true
		m.parent[card] = across
		card, across = m.parent[mate], mate
	}
}
