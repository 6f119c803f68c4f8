package slurm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Submitting itself is tested in cmd/memarena, on a real cluster and on a fake one.

func TestArraysHoldEachShardOnceWithinTheLimits(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{1, 4, 1001, 100_000} {
		var want, got []int
		for shard := 1; shard <= MaxShards; shard++ {
			if dice.IntN(2) == 0 {
				want = append(want, shard)
			}
		}
		arrays := 0
		for rest := want; len(rest) > 0; arrays++ {
			a := firstArray(rest, size)
			rest = rest[a.shards:]
			for item := range strings.SplitSeq(a.indexes, ",") {
				var first, last int
				_, _ = fmt.Sscanf(item, "%d-%d", &first, &last) // A single index has no last.
				if len(a.indexes) > 4096 || max(first, last) >= size {
					t.Fatalf("at size %d: %s in a list of %d characters", size, item, len(a.indexes))
				}
				for index := first; index <= max(first, last); index++ {
					got = append(got, a.offset+index)
				}
			}
		}
		if !slices.Equal(got, want) || size > MaxShards && arrays > 5 {
			t.Errorf("at size %d, %d arrays have %d shards, want %d", size, arrays, len(got), len(want))
		}
	}
}

func TestOptionsOfSubmitsOwn(t *testing.T) {
	for want, options := range map[bool]string{
		true:  "-W -vW -vvQ -HOa1-3 -sJname -Mother -dsingleton --wait --arr=1 --job=x --cluster=a --test --",
		false: "-v -vvH -pWide -Aadmin -vt5 -c4 -kW --wait-all-nodes=1 --cluster-constraint=a --time=1:00 --account=a adJ -",
	} {
		for option := range strings.FieldsSeq(options) {
			if isOwnOption(option) != want {
				t.Errorf("%s: want %t", option, want)
			}
		}
	}
}

func TestOnlyALimitOnSubmittedJobsMeansAFullQueue(t *testing.T) {
	const sentence = "sbatch: error: Batch job submission failed: Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)"
	for limit, want := range map[string]bool{
		"": true, "AssocMaxSubmitJobLimit": true, "QOSMaxSubmitJobPerUserLimit": true, "AssocGrpSubmitJobsLimit": true, "MaxSubmitJobsPerAccount": true,
		"QOSMaxWallDurationPerJobLimit": false, "AssocMaxCpuPerJobLimit": false,
	} {
		if isSubmitLimit("sbatch: error: "+limit+" "+sentence) != want {
			t.Errorf("%q: want %t", limit, want)
		}
	}
}
