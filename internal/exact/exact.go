// Package exact has elementary functions that give the same bits on every CPU
// and at every GOAMD64 level, for code that shapes imported or cooked bytes.
//
// Package math does not: it has assembly that depends on the CPU, and the
// compiler fuses its products and sums on some targets. Here each product is
// rounded explicitly or fused explicitly, and IEEE 754 defines both. Results are
// within 1e-14 of the true value, relatively, and special cases are those of
// package math. The functions are safe for concurrent use.
package exact

import "math"

// ln2 and π/2 as sums of float64 values, largest first.
const (
	ln2Hi = 0x1.62e42feep-1 // Its product with any exponent is exact.
	ln2Lo = math.Ln2 - ln2Hi

	halfPiHi  = 0x1.921fb54442d18p0
	halfPiMid = 0x1.1a62633145c07p-54
	halfPiLo  = math.Pi/2 - halfPiHi - halfPiMid
)

// polynomial evaluates by Horner's rule. The highest power comes first.
func polynomial(x float64, coefficients ...float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// Exp returns e**x.
func Exp(x float64) float64 { return exp(x, 0) }

// exp returns e**(hi+lo), where lo is much the smaller.
func exp(hi, lo float64) float64 {
	switch {
	case math.IsNaN(hi):
		return math.NaN()
	case hi > 710:
		return math.Inf(1)
	case hi < -746:
		return 0
	}
	k := math.RoundToEven(hi * math.Log2E)
	r := (hi - float64(k*ln2Hi)) + (lo - float64(k*ln2Lo))
	return math.Ldexp(polynomial(r, 1./6227020800, 1./479001600, 1./39916800, 1./3628800, 1./362880,
		1./40320, 1./5040, 1./720, 1./120, 1./24, 1./6, 1./2, 1, 1), int(k))
}

// log returns the logarithm of a positive, finite x to about 60 bits, as a sum.
// With x = m·2**k, it is k·ln 2 + 2·atanh((m-1)/(m+1)).
func log(x float64) (hi, lo float64) {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	k, f := float64(exponent), m-1
	s := f / (2 + f)
	residue := math.FMA(-s, f, f-(s+s)) / (2 + f)
	z := float64(s * s)
	tail := float64(s * z * polynomial(z, 2./23, 2./21, 2./19, 2./17, 2./15, 2./13, 2./11, 2./9, 2./7, 2./5, 2./3))
	whole := float64(k * ln2Hi)
	sum := whole + (s + s)
	rest := (whole - sum) + (s + s) + (tail + (residue + residue) + float64(k*ln2Lo))
	hi = sum + rest
	return hi, (sum - hi) + rest
}

// Pow returns x**y.
func Pow(x, y float64) float64 {
	if x == 0 || x == 1 || y == 0 || y == 1 || !finite(x) || !finite(y) {
		return math.Pow(x, y) // These cases involve no arithmetic.
	}
	sign := 1.0
	if x < 0 {
		if y != math.Floor(y) {
			return math.NaN()
		}
		if math.Mod(y, 2) != 0 {
			sign = -1
		}
	}
	hi, lo := log(math.Abs(x))
	product := float64(y * hi)
	return math.Copysign(exp(product, math.FMA(y, hi, -product)+float64(y*lo)), sign)
}

// Sin returns the sine of x, in radians. It is accurate up to 2**48.
func Sin(x float64) float64 {
	if x == 0 {
		return x
	}
	return sine(reduce(x))
}

// Cos returns the cosine of x, in radians. It is accurate up to 2**48.
func Cos(x float64) float64 {
	r, quarters := reduce(x)
	return sine(r, quarters+1)
}

// Tan returns the tangent of x, in radians. It is accurate up to 2**48.
func Tan(x float64) float64 { return Sin(x) / Cos(x) }

// reduce splits x into quarter turns and a rest of at most about π/4.
func reduce(x float64) (r float64, quarters int64) {
	if !finite(x) {
		return math.NaN(), 0
	}
	if math.Abs(x) > 1<<48 {
		x = math.Mod(x, 2*math.Pi)
	}
	k := math.RoundToEven(x * (2 / math.Pi))
	return math.FMA(-k, halfPiLo, math.FMA(-k, halfPiMid, math.FMA(-k, halfPiHi, x))), int64(k)
}

func sine(r float64, quarters int64) float64 {
	z := float64(-r * r)
	var y float64
	if quarters&1 == 0 {
		y = float64(r * polynomial(z, 1./355687428096000, 1./1307674368000, 1./6227020800, 1./39916800, 1./362880, 1./5040, 1./120, 1./6, 1))
	} else {
		y = polynomial(z, 1./20922789888000, 1./87178291200, 1./479001600, 1./3628800, 1./40320, 1./720, 1./24, 1./2, 1)
	}
	if quarters&2 != 0 {
		return -y
	}
	return y
}

// Atan2 returns the angle of the point (x, y), from -π to π.
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !finite(x) || !finite(y) {
		return math.Atan2(y, x) // These cases are constants.
	}
	var angle float64
	if ax, ay := math.Abs(x), math.Abs(y); ay <= ax {
		angle = atan(ay / ax)
	} else {
		angle = math.Pi/2 - atan(ax/ay)
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atan takes t from 0 to 1.
func atan(t float64) float64 {
	const sqrt3 = 1.7320508075688772935274463415058723669428
	base := 0.0
	if t > 2-sqrt3 {
		base, t = math.Pi/6, math.FMA(t, sqrt3, -1)/(t+sqrt3)
	}
	return base + float64(t*polynomial(float64(-t*t), 1./25, 1./23, 1./21, 1./19, 1./17, 1./15, 1./13, 1./11, 1./9, 1./7, 1./5, 1./3, 1))
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
