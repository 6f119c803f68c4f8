package arena

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/parse"
)

// Seeds is a set of seeds. The zero value is empty.
type Seeds struct {
	spans []span // rising, and none touches the next
}

// A span runs from first up to, but not including, end. That may be 2^31.
type span struct{ first, end int64 }

var rangeSign = regexp.MustCompile(`^(.*?\d)\s*(?:\.\.|-|–)\s*(.*)$`)

// ParseSeeds reads seeds and ranges with commas between them, as in "42" or
// "0..9999,42000", or the word "all". A range includes both ends, may be
// written 0-9999, and may overlap another.
func ParseSeeds(text string) (Seeds, error) {
	items, err := parse.List("seeds", text)
	if err != nil {
		return Seeds{}, err
	}
	var spans []span
	for _, item := range items {
		from, to := item, item
		if ends := rangeSign.FindStringSubmatch(item); ends != nil {
			from, to = ends[1], ends[2]
		} else if strings.EqualFold(item, "all") {
			from, to = "0", strconv.Itoa(shuffle.MaxSeed)
		}
		first, fromErr := parse.Int[int64]("seed", from, 0, shuffle.MaxSeed)
		last, toErr := parse.Int[int64]("seed", to, 0, shuffle.MaxSeed)
		if fromErr != nil || toErr != nil {
			return Seeds{}, fmt.Errorf("seeds must be numbers from 0 to %d, ranges such as 0..99, or all, not %.60q",
				shuffle.MaxSeed, item)
		}
		if first > last {
			return Seeds{}, fmt.Errorf("seeds must have the lower end of a range first, as in %d..%d, not %.60q",
				last, first, item)
		}
		spans = append(spans, span{first, last + 1})
	}
	return joinSpans(spans), nil
}

// SeedsOf returns the set of some seeds, in any order.
func SeedsOf(seeds []int) Seeds {
	spans := make([]span, len(seeds))
	for i, seed := range seeds {
		spans[i] = span{int64(seed), int64(seed) + 1}
	}
	return joinSpans(spans)
}

// joinSpans joins spans, which it takes over.
func joinSpans(spans []span) Seeds {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	var joined []span
	for _, next := range spans {
		if last := len(joined) - 1; last >= 0 && next.first <= joined[last].end {
			joined[last].end = max(joined[last].end, next.end)
		} else {
			joined = append(joined, next)
		}
	}
	return Seeds{joined}
}

// Count returns the number of seeds.
func (s Seeds) Count() int64 {
	var count int64
	for _, span := range s.spans {
		count += span.end - span.first
	}
	return count
}

func (s Seeds) contains(seed int) bool {
	i := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].end > int64(seed) })
	return i < len(s.spans) && s.spans[i].first <= int64(seed)
}

// Below returns the seeds that are lower than one.
func (s Seeds) Below(seed int) Seeds {
	return s.without(Seeds{[]span{{int64(seed), shuffle.MaxSeed + 1}}})
}

// String returns the form that [ParseSeeds] reads, or "" for no seeds.
func (s Seeds) String() string {
	items := make([]string, len(s.spans))
	for i, span := range s.spans {
		items[i] = strconv.FormatInt(span.first, 10)
		if span.end > span.first+1 {
			items[i] += ".." + strconv.FormatInt(span.end-1, 10)
		}
	}
	return strings.Join(items, ",")
}

// MarshalText writes what String returns.
func (s Seeds) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (s *Seeds) UnmarshalText(text []byte) (err error) {
	*s = Seeds{}
	if len(text) > 0 {
		*s, err = ParseSeeds(string(text))
	}
	return err
}

func (s Seeds) union(other Seeds) Seeds { return joinSpans(slices.Concat(s.spans, other.spans)) }

func (s Seeds) without(other Seeds) Seeds {
	var kept []span
	cuts := other.spans
	for _, rest := range s.spans {
		for len(cuts) > 0 && cuts[0].first < rest.end {
			if cuts[0].first > rest.first {
				kept = append(kept, span{rest.first, cuts[0].first})
			}
			rest.first = max(rest.first, cuts[0].end)
			if cuts[0].end > rest.end {
				break
			}
			cuts = cuts[1:]
		}
		if rest.first < rest.end {
			kept = append(kept, rest)
		}
	}
	return Seeds{kept}
}

// slice returns the seeds from the from-th up to the to-th, counting from 0.
func (s Seeds) slice(from, to int64) Seeds {
	var kept []span
	for _, whole := range s.spans {
		if part := (span{whole.first + max(from, 0), min(whole.first+to, whole.end)}); part.first < part.end {
			kept = append(kept, part)
		}
		from -= whole.end - whole.first
		to -= whole.end - whole.first
	}
	return Seeds{kept}
}

// at returns the seed with so many below it.
func (s Seeds) at(index int64) int { return int(s.slice(index, index+1).spans[0].first) }

func (s Seeds) equal(other Seeds) bool { return slices.Equal(s.spans, other.spans) }
