package stats

import (
	"fmt"
	"math/big"
	"math/bits"
)

// A Uint128 holds a sum of squared scores. As the scores sum to less than 2^63,
// their squares sum to less than 2^126.
type Uint128 struct{ high, low uint64 }

// Plus returns u + v.
func (u Uint128) Plus(v Uint128) Uint128 {
	low, carry := bits.Add64(u.low, v.low, 0)
	high, _ := bits.Add64(u.high, v.high, carry)
	return Uint128{high, low}
}

// Product returns x * y.
func Product(x, y uint64) Uint128 {
	high, low := bits.Mul64(x, y)
	return Uint128{high, low}
}

func (u Uint128) big() *big.Int {
	n := new(big.Int).SetUint64(u.high)
	return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(u.low))
}

func (u Uint128) String() string { return u.big().String() }

// ParseUint128 reads what String writes.
func ParseUint128(text string) (Uint128, error) {
	if len(text) < 40 {
		if n, ok := new(big.Int).SetString(text, 10); ok && n.Sign() >= 0 && n.BitLen() <= 126 {
			high, low := n.QuoRem(n, Uint128{high: 1}.big(), new(big.Int))
			return Uint128{high.Uint64(), low.Uint64()}, nil
		}
	}
	return Uint128{}, fmt.Errorf("%.60q is not a sum of squares", text)
}
