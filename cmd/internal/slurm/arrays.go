package slurm

import (
	"strconv"
	"strings"
)

// maxIndexList is the longest value of --array that Slurm takes.
const maxIndexList = 4096

// An array is shards that one call of sbatch submits.
type array struct {
	offset  int    // added to an index, it gives the shard
	indexes string // as --array takes them: 1-3,7
	shards  int
}

// firstArray takes as many of some rising shards as one array can hold, if its indexes are below size.
func firstArray(shards []int, size int) array {
	a := array{offset: shards[0] / size * size}
	var list strings.Builder
	for len(shards) > 0 && shards[0] < a.offset+size {
		run := 1
		for run < len(shards) && shards[run] == shards[0]+run && shards[run] < a.offset+size {
			run++
		}
		item := strconv.Itoa(shards[0] - a.offset)
		if run > 1 {
			item += "-" + strconv.Itoa(shards[run-1]-a.offset)
		}
		if list.Len() > 0 {
			item = "," + item
		}
		if list.Len()+len(item) > maxIndexList {
			break
		}
		list.WriteString(item)
		a.shards += run
		shards = shards[run:]
	}
	a.indexes = list.String()
	return a
}
