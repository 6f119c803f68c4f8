package tracker

import "testing"

// ChangeAWeight stands in for a new fit until the test ends.
func ChangeAWeight(t *testing.T) {
	released := fittedWeights
	t.Cleanup(func() { fittedWeights = released })
	fittedWeights[0].byKind[Forget].Linear[0] += 0.001
}
