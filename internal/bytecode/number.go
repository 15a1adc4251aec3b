package bytecode

import (
	"errors"
	"math"
	"math/bits"
)

// The ways in which arithmetic fails.
var (
	ErrDivideByZero = errors.New("division by zero")
	ErrDivision     = errors.New("overflow in integer division")
	ErrPower        = errors.New("overflow in exponentiation")
)

// FloatWord returns the word that holds f.
func FloatWord(f float32) uint64 { return uint64(math.Float32bits(f)) }

// BoolWord returns the word that holds b.
func BoolWord(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Wrap returns the word of the integer of kind k that has the low bits of x.
func (k Kind) Wrap(x uint64) uint64 {
	shift := 64 - k.Bits()
	if k == Uint8 || k == Uint16 {
		return x << shift >> shift
	}
	return uint64(int64(x<<shift) >> shift)
}

// Real returns the value of a word of any kind of number.
func (k Kind) Real(x uint64) float64 {
	switch k {
	case Float:
		return float64(math.Float32frombits(uint32(x)))
	case Double:
		return math.Float64frombits(x)
	case Uint32:
		return float64(uint32(x))
	case Uint64:
		return float64(x)
	}
	return float64(int64(x))
}

// Word returns the word of kind k for f. An integer drops the fraction. Out of
// range, it is what x86 gives, on every machine.
func (k Kind) Word(f float64) uint64 {
	switch {
	case k == Float:
		return FloatWord(float32(f))
	case k == Double:
		return math.Float64bits(f)
	case k.Bits() < 64:
		return k.Wrap(uint64(Truncate(f)))
	case f >= -1<<63 && f < 1<<63:
		return uint64(int64(f))
	}
	return 1 << 63
}

// Truncate is Int32.Word.
func Truncate(f float64) int32 {
	if f > -1<<31 && f < 1<<31 {
		return int32(f)
	}
	return math.MinInt32
}

// To converts the word x from kind k to another.
func (k Kind) To(to Kind, x uint64) uint64 {
	if k == Uint32 {
		k, x = Uint64, uint64(uint32(x))
	}
	switch {
	case to == Float && k == Uint64:
		return FloatWord(float32(x))
	case to == Float && !k.IsReal():
		return FloatWord(float32(int64(x)))
	case k.IsReal() || to.IsReal():
		return to.Word(k.Real(x))
	}
	return to.Wrap(x)
}

// Divide returns the quotient and the remainder of two words of kind k.
func (k Kind) Divide(x, y uint64) (quotient, remainder uint64, err error) {
	switch a, b := k.Real(x), k.Real(y); {
	case b == 0:
		return 0, 0, ErrDivideByZero
	case k.IsReal():
		return k.Word(a / b), k.Word(math.Mod(a, b)), nil
	case k.IsUnsigned():
		x, y = k.To(Uint64, x), k.To(Uint64, y)
		return k.Wrap(x / y), k.Wrap(x % y), nil
	case b == -1 && x == k.Wrap(1<<(k.Bits()-1)):
		return 0, 0, ErrDivision
	}
	return uint64(int64(x) / int64(y)), uint64(int64(x) % int64(y)), nil
}

// Power returns x to the power y, in kind k.
func (k Kind) Power(x, y uint64) (uint64, error) {
	a, b := k.Real(x), k.Real(y)
	switch {
	case k.IsReal():
		word := k.Word(math.Pow(a, b))
		if math.IsInf(k.Real(word), 1) {
			return 0, ErrPower
		}
		return word, nil
	case a == 0 && b <= 0:
		return 0, ErrPower
	case b < 0 || a == 0:
		return 0, nil
	}
	base, limit, negative := k.To(Uint64, x), uint64(math.MaxUint64)>>(64-k.Bits()), a < 0 && y&1 != 0
	if a < 0 {
		base = -base
	}
	if !k.IsUnsigned() {
		limit >>= 1
	}
	result := uint64(1)
	for n := k.To(Uint64, y); n > 0 && base > 1; n-- {
		high, low := bits.Mul64(result, base)
		if result = low; high != 0 || low > limit {
			return 0, ErrPower
		}
	}
	if negative {
		result = -result
	}
	return k.Wrap(result), nil
}
