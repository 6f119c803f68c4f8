package tracker

import (
	"crypto/sha256"
	"fmt"
)

// releasedHash is that of the weights with which a saved built-in tracker played.
const releasedHash = "81687499f244e21900896c6a187dc442f1afc88876d42480726507d066a7f16c"

// IsRefitted reports whether weights.go holds other weights than the released ones.
func IsRefitted() bool {
	hash := sha256.Sum256(fmt.Append(nil, fittedWeights))
	return fmt.Sprintf("%x", hash) != releasedHash
}
