//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI2 }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// An order ranks the locations as they are explored. A run is as long from
// either end, so going backwards changes only which card of a pair can be lone.
type order struct {
	shift     uint32 // 1 to part the even locations from the odd
	oddsFrom  uint32 // the rank of the first odd location, if they are parted
	backwards uint32 // all ones, or zero
}

func orderOf(play Play, pairs int) order {
	switch play {
	case Reverse:
		return order{backwards: ^uint32(0)}
	case Evens:
		return order{shift: 1, oddsFrom: uint32(pairs)}
	default:
		return order{}
	}
}

func (o order) rank(location uint32) uint32 { return location>>o.shift + location%2*o.oddsFrom }

// inverse times multiplier is 1, modulo 2^32.
const inverse = 0xeeb9eb65

// A leap takes the LCG's state some steps on, or back.
type leap struct{ times, plus uint32 }

func stepOn() leap { return leap{multiplier, increment} }

func stepBack() leap { return leap{inverse, -increment * inverse & (1<<32 - 1)} }

func (l leap) from(state uint32) uint32 { return state*l.times + l.plus }

func (l leap) then(next leap) leap { return leap{l.times * next.times, next.from(l.plus)} }

// repeated returns the leap that is so many of l.
func (l leap) repeated(count int) leap {
	all := leap{times: 1}
	for range count {
		all = all.then(l)
	}
	return all
}
