package tally

import "encoding/binary"

// Scores are one entrant's games in seed order. Each is a varint of its misses,
// which take fewer bytes than its turns.
type Scores []byte

// Append adds a game on a board of so many pairs.
func (s *Scores) Append(turns int64, pairs int) {
	*s = binary.AppendUvarint(*s, uint64(turns-int64(pairs)))
}

// Next takes the first game off, and returns its turns, or 0 if there is none.
func (s *Scores) Next(pairs int) int64 {
	misses, size := binary.Uvarint(*s)
	if size <= 0 {
		return 0
	}
	*s = (*s)[size:]
	return int64(misses) + int64(pairs)
}
