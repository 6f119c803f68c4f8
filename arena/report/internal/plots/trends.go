package plots

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/theory"
)

// runs groups the tables that have rows by some number, and returns the groups of several.
func (a *album) runs(by func(arena.Table) int) [][]int {
	groups := map[int][]int{}
	for index, table := range a.result.Tables {
		if len(table.Rows) > 0 {
			groups[by(table)] = append(groups[by(table)], index)
		}
	}
	var runs [][]int
	for _, number := range slices.Sorted(maps.Keys(groups)) {
		if len(groups[number]) > 1 {
			runs = append(runs, groups[number])
		}
	}
	return runs
}

// acrossMemory draws turns against the bound on memory, for each size that has several.
func (a *album) acrossMemory() []Figure {
	var figures []Figure
	for _, tables := range a.runs(func(table arena.Table) int { return table.Pairs }) {
		scope := scopeOf(a.result.Tables[tables[0]].Pairs, 0)
		figures = append(figures, Figure{"memory", Overview, scope, a, func() drawing { return a.timeSpace(tables) }})
	}
	return figures
}

func (a *album) timeSpace(tables []int) drawing {
	ch := chart{xLabel: "memory K, in symbols held", yLabel: "mean turns", logX: true, logY: true}
	var bounds []int
	for _, index := range slices.Backward(tables) {
		table := a.result.Tables[index]
		bounds = append(bounds, table.Memory)
		for _, e := range a.entries(index) {
			ch.add(e.Name, float64(table.Memory), e)
		}
		optimum, known := optimumOf(table)
		if known {
			ch.optima = append(ch.optima, point{float64(table.Memory), entry{mean: optimum}})
		}
	}
	if !a.anyStopped(tables) {
		ch.floor = floorAcross(a.result.Tables[tables[0]], bounds)
	}
	// No one table gives the order: with enough memory, all who play well tie.
	slices.SortStableFunc(ch.series, func(a, b series) int {
		return cmp.Or(len(b.points)-len(a.points), cmp.Compare(a.height(), b.height()))
	})
	return a.drawChart(ch, "Turns against memory", tables)
}

// anyStopped reports whether the budget stopped a game of some tables. No bound on turns holds for such scores.
func (a *album) anyStopped(tables []int) bool {
	return slices.ContainsFunc(tables, func(index int) bool { return a.result.Tables[index].Stopped() })
}

// height is the sum of a series' means on a log axis.
func (s series) height() float64 {
	sum := 0.0
	for _, p := range s.points {
		sum += math.Log(p.mean)
	}
	return sum
}

// optimumOf returns the best mean on fair shuffles, if it is known and bears on a table's deals.
func optimumOf(table arena.Table) (float64, bool) {
	if !factsOf(table).Shuffled || table.Stopped() {
		return 0, false
	}
	mean, _, known := theory.BestMean(game.Rules{Pairs: table.Pairs, Known: table.Known, Memory: table.Memory})
	return mean, known
}

// floorOf returns what no player of a table beats, if that is known.
func floorOf(table arena.Table) level {
	switch facts := factsOf(table); {
	case table.Stopped():
		return level{}
	case facts.Floor > 0:
		return level{float64(facts.Floor), "the " + string(table.Dealer) + "'s floor"}
	case facts.Fair:
		mean, allowsForMemory := theory.Floor(game.Rules{Pairs: table.Pairs, Known: table.Known, Memory: table.Memory})
		if !allowsForMemory {
			return level{mean, "floor: perfect memory"}
		}
		return level{mean, "floor on the mean"}
	default:
		return level{}
	}
}

// floorAcross returns the floor of a table's board at some bounds on memory. It
// adds steps between them, since a long straight line would pass above the floor.
func floorAcross(table arena.Table, bounds []int) series {
	for step, last := slices.Min(bounds), slices.Max(bounds); step < last; step += max(1, step/4) {
		bounds = append(bounds, step)
	}
	var curve series
	for _, memory := range slices.Compact(slices.Sorted(slices.Values(bounds))) {
		table.Memory = memory
		floor := floorOf(table)
		if floor.name == "" {
			break
		}
		curve.name = floor.name
		curve.points = append(curve.points, point{float64(memory), entry{mean: floor.value}})
	}
	return curve
}

// acrossSizes draws turns per pair against the board's size, for each bound that has several.
func (a *album) acrossSizes() []Figure {
	var figures []Figure
	for _, tables := range a.runs(func(table arena.Table) int { return table.Memory }) {
		first := a.result.Tables[tables[0]]
		all := chart{xLabel: "pairs", yLabel: "mean turns per pair", logX: true}
		if first.Memory == 0 && first.Known == 0 && !factsOf(first).Adaptive && !a.anyStopped(tables) {
			all.level = level{theory.TurnsPerPair, "1.614, the fair limit"}
			all.notes = []string{"The fair limit is what best play approaches on big fair boards."}
		}
		for _, index := range slices.Backward(tables) {
			pairs := float64(a.result.Tables[index].Pairs)
			for _, e := range a.entries(index) {
				e.mean, e.low, e.high = e.mean/pairs, e.low/pairs, e.high/pairs
				all.add(e.Name, pairs, e)
			}
		}
		add := func(kind, title string, ch chart) {
			compose := func() drawing { return a.drawChart(ch, title, tables) }
			figures = append(figures, Figure{kind, Overview, scopeOf(0, first.Memory), a, compose})
		}
		add("sizes", "Turns per pair against size", all)
		leaders, telling := leadersOf(all, len(tables))
		if telling {
			add("leaders", "Turns per pair: the leaders", leaders)
		}
	}
	return figures
}

// leadersOf keeps the series that stay near the best at every size. It reports
// whether their chart would tell apart what the whole one cannot.
func leadersOf(all chart, sizes int) (chart, bool) {
	best := map[float64]float64{} // by size
	for _, s := range all.series {
		for _, p := range s.points {
			if best[p.x] == 0 || p.mean < best[p.x] {
				best[p.x] = p.mean
			}
		}
	}
	leaders := all
	leaders.notes = append([]string{"These are the entrants within 5% of the best at every size."}, all.notes...)
	trails := func(p point) bool { return p.dropped || p.mean > 1.05*best[p.x] }
	leaders.series = slices.DeleteFunc(slices.Clone(all.series), func(s series) bool {
		return len(s.points) < sizes || slices.ContainsFunc(s.points, trails)
	})
	if len(leaders.series) < 2 || len(leaders.series) == len(all.series) {
		return chart{}, false
	}
	_, ys := leaders.extent()
	visible := (slices.Max(ys) - slices.Min(ys)) / 20
	return leaders, slices.ContainsFunc(leaders.series, func(s series) bool {
		return slices.ContainsFunc(s.points, func(p point) bool { return p.mean-best[p.x] > visible })
	})
}

// sweeps draws mean turns against each parameter that has several numbers for values.
func (a *album) sweeps(index int) []Figure {
	table := a.result.Tables[index]
	charts := map[string]chart{}
	for _, e := range a.entries(index) {
		for key := range e.Params {
			value, err := e.Params.Float(key, -1e15, 1e15)
			if err != nil {
				continue
			}
			ch := charts[key]
			ch.add(heldFixed(e, key), value, e)
			charts[key] = ch
		}
	}

	var figures []Figure
	for _, key := range slices.Sorted(maps.Keys(charts)) {
		ch := charts[key]
		if !slices.ContainsFunc(ch.series, func(s series) bool { return s.points[0].x < s.points[len(s.points)-1].x }) {
			continue
		}
		scope := append([]string{strings.ToLower(key)}, scopeOf(table.Pairs, table.Memory)...)
		figures = append(figures, Figure{"sweep", index, scope, a, func() drawing {
			ch.xLabel, ch.yLabel = a.label(key), "mean turns"
			ch.level = floorOf(table)
			optimum, known := optimumOf(table)
			if known {
				ch.level = level{optimum, optimumName}
			}
			return a.drawChart(ch, "Turns against "+ch.xLabel, []int{index})
		}})
	}
	return figures
}

// heldFixed names the entrants that differ from one only in a parameter.
func heldFixed(e entry, swept string) string {
	name := e.Family
	for _, key := range slices.Sorted(maps.Keys(e.Params)) {
		if key != swept {
			name += ":" + key + "=" + e.Params[key]
		}
	}
	if strings.HasSuffix(e.Name, arena.SavedSuffix) {
		name = strings.TrimSuffix(name, arena.SavedSuffix) + arena.SavedSuffix
	}
	return name
}
