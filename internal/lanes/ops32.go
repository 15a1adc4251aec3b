package lanes

// binaryOp is an operation that is one instruction, the same at both levels.
func binaryOp(goText, mnemonic string) Op {
	return Op{Go: goText, AVX2: mnemonic + " {m1}, {0}, {d}"}
}

func commuting(goText, mnemonic string) Op {
	op := binaryOp(goText, mnemonic)
	op.Commutes = true
	return op
}

func unary(goText, mnemonic string) Op { return Op{Go: goText, AVX2: mnemonic + " {m0}, {d}"} }

func shift(goText, mnemonic string, bits int) Op {
	return Op{Go: goText, AVX2: mnemonic + " ${i}, {0}, {d}"}.With(bits)
}

func bitwise(goText, mnemonic string) Op {
	return Op{Go: goText, AVX2: mnemonic + " {m1}, {0}, {d}", AVX512: mnemonic + "D {m1}, {0}, {d}", Commutes: true}
}

func andNot(goText string) Op {
	return Op{Go: goText, AVX2: "VPANDN {m0}, {1}, {d}", AVX512: "VPANDND {m0}, {1}, {d}"}
}

// comparison sets every bit of the elements, of the width that suffix names, where it holds.
func comparison(goText, mnemonic, suffix string) Op {
	return Op{Go: goText, AVX2: mnemonic + " {m1}, {0}, {d}", AVX512: mnemonic + " {m1}, {0}, K1; VPMOVM2" + suffix + " K1, {d}"}
}

// Add returns a + b.
func (a I32) Add(b I32) I32 { return Apply[I32](commuting("{0} + {1}", "VPADDD"), a, b) }

// Sub returns a - b.
func (a I32) Sub(b I32) I32 { return Apply[I32](binaryOp("{0} - {1}", "VPSUBD"), a, b) }

// Mul returns the low 32 bits of a × b.
func (a I32) Mul(b I32) I32 { return Apply[I32](commuting("{0} * {1}", "VPMULLD"), a, b) }

// And returns a & b.
func (a I32) And(b I32) I32 { return Apply[I32](bitwise("{0} & {1}", "VPAND"), a, b) }

// Or returns a | b.
func (a I32) Or(b I32) I32 { return Apply[I32](bitwise("{0} | {1}", "VPOR"), a, b) }

// Xor returns a ^ b.
func (a I32) Xor(b I32) I32 { return Apply[I32](bitwise("{0} ^ {1}", "VPXOR"), a, b) }

// AndNot returns a &^ b.
func (a I32) AndNot(b I32) I32 { return Apply[I32](andNot("{0} &^ {1}"), a, b) }

// Blend returns the bits of b where a has ones, and those of c elsewhere.
func (a I32) Blend(b, c I32) I32 {
	return Apply[I32](Op{
		Go:     "{1}&{0} | {2}&^{0}",
		AVX2:   "VPXOR {m1}, {2}, {t}; VPAND {t}, {0}, {t}; VPXOR {t}, {2}, {d}",
		AVX512: "=VPTERNLOGD $0xca, {m2}, {1}, {d}",
	}, a, b, c)
}

// Shl returns a << bits.
func (a I32) Shl(bits int) I32 { return Apply[I32](shift("{0} << {i}", "VPSLLD", bits), a) }

// Shr returns a >> bits, unsigned.
func (a I32) Shr(bits int) I32 { return Apply[I32](shift("{0} >> {i}", "VPSRLD", bits), a) }

// Sar returns a >> bits, signed.
func (a I32) Sar(bits int) I32 {
	return Apply[I32](shift("uint32(int32({0}) >> {i})", "VPSRAD", bits), a)
}

// ShlBy returns a << b. The count is unsigned, and 32 or more gives 0.
func (a I32) ShlBy(b I32) I32 { return Apply[I32](binaryOp("{0} << {1}", "VPSLLVD"), a, b) }

// ShrBy returns a >> b, unsigned.
func (a I32) ShrBy(b I32) I32 { return Apply[I32](binaryOp("{0} >> {1}", "VPSRLVD"), a, b) }

// SarBy returns a >> b, signed.
func (a I32) SarBy(b I32) I32 {
	return Apply[I32](binaryOp("uint32(int32({0}) >> {1})", "VPSRAVD"), a, b)
}

// Min returns the lesser, signed.
func (a I32) Min(b I32) I32 {
	return Apply[I32](commuting("uint32(min(int32({0}), int32({1})))", "VPMINSD"), a, b)
}

// Max returns the greater, signed.
func (a I32) Max(b I32) I32 {
	return Apply[I32](commuting("uint32(max(int32({0}), int32({1})))", "VPMAXSD"), a, b)
}

// MinU returns the lesser, unsigned.
func (a I32) MinU(b I32) I32 { return Apply[I32](commuting("min({0}, {1})", "VPMINUD"), a, b) }

// MaxU returns the greater, unsigned.
func (a I32) MaxU(b I32) I32 { return Apply[I32](commuting("max({0}, {1})", "VPMAXUD"), a, b) }

// Abs returns the magnitude of a signed a.
func (a I32) Abs() I32 { return Apply[I32](unary("uint32(max(int32({0}), -int32({0})))", "VPABSD"), a) }

// Equal reports a == b.
func (a I32) Equal(b I32) Mask { return Apply[Mask](comparison("{0} == {1}", "VPCMPEQD", "D"), a, b) }

// Greater reports a > b, signed.
func (a I32) Greater(b I32) Mask {
	return Apply[Mask](comparison("int32({0}) > int32({1})", "VPCMPGTD", "D"), a, b)
}

// Less reports a < b, signed.
func (a I32) Less(b I32) Mask { return b.Greater(a) }

// Float converts a signed a to the nearest float.
func (a I32) Float() F32 { return Apply[F32](unary("float32(int32({0}))", "VCVTDQ2PS"), a) }

// AsFloat returns the float that has the bits of a.
func (a I32) AsFloat() F32 { return Apply[F32](Op{Go: "math.Float32frombits({0})"}, a) }

// Bits returns the bits of a.
func (a F32) Bits() I32 { return Apply[I32](Op{Go: "math.Float32bits({0})"}, a) }

// Add returns a + b.
func (a F32) Add(b F32) F32 { return Apply[F32](commuting("{0} + {1}", "VADDPS"), a, b) }

// Sub returns a - b.
func (a F32) Sub(b F32) F32 { return Apply[F32](binaryOp("{0} - {1}", "VSUBPS"), a, b) }

// Mul returns a × b.
func (a F32) Mul(b F32) F32 { return Apply[F32](commuting("float32({0} * {1})", "VMULPS"), a, b) }

// Div returns a / b.
func (a F32) Div(b F32) F32 { return Apply[F32](binaryOp("float32({0} / {1})", "VDIVPS"), a, b) }

// Sqrt returns the square root.
func (a F32) Sqrt() F32 { return Apply[F32](unary("float32(math.Sqrt(float64({0})))", "VSQRTPS"), a) }

// Min returns a if a < b, and otherwise b. So a NaN in a gives b.
func (a F32) Min(b F32) F32 {
	return Apply[F32](binaryOp("{d} := {1}; if {0} < {1} { {d} = {0} }", "VMINPS"), a, b)
}

// Max returns a if a > b, and otherwise b. So a NaN in a gives b.
func (a F32) Max(b F32) F32 {
	return Apply[F32](binaryOp("{d} := {1}; if {0} > {1} { {d} = {0} }", "VMAXPS"), a, b)
}

// Abs returns the magnitude.
func (a F32) Abs() F32 { return a.Bits().And(a.n.k.I(1<<31 - 1)).AsFloat() }

// Neg returns -a.
func (a F32) Neg() F32 { return a.Bits().Xor(a.n.k.I(1 << 31)).AsFloat() }

func rounding(function string, mode int) Op {
	return Op{
		Go: "float32(math." + function + "(float64({0})))", AVX2: "VROUNDPS ${i}, {m0}, {d}", AVX512: "VRNDSCALEPS ${i}, {m0}, {d}",
	}.With(8 | mode)
}

// Round returns the nearest whole number, the even one of two.
func (a F32) Round() F32 { return Apply[F32](rounding("RoundToEven", 0), a) }

// Floor returns the greatest whole number that is not above a.
func (a F32) Floor() F32 { return Apply[F32](rounding("Floor", 1), a) }

func conversion(value, mnemonic string) Op {
	return unary("{d} := uint32(1 << 31); if {0} > -(1<<31) && {0} < 1<<31 { {d} = uint32(int32("+value+")) }", mnemonic)
}

// Int converts to the nearest integer, the even one of two. NaN and values out of range give -1<<31.
func (a F32) Int() I32 {
	return Apply[I32](conversion("math.RoundToEven(float64({0}))", "VCVTPS2DQ"), a)
}

// Trunc converts to an integer, toward zero. NaN and values out of range give -1<<31.
func (a F32) Trunc() I32 { return Apply[I32](conversion("{0}", "VCVTTPS2DQ"), a) }

// Equal reports a == b.
func (a F32) Equal(b F32) Mask { return Apply[Mask](comparison("{0} == {1}", "VCMPPS $0,", "D"), a, b) }

// Less reports a < b.
func (a F32) Less(b F32) Mask { return Apply[Mask](comparison("{0} < {1}", "VCMPPS $1,", "D"), a, b) }

// LessEqual reports a <= b.
func (a F32) LessEqual(b F32) Mask {
	return Apply[Mask](comparison("{0} <= {1}", "VCMPPS $2,", "D"), a, b)
}

// Greater reports a > b.
func (a F32) Greater(b F32) Mask { return b.Less(a) }

// And reports a && b.
func (a Mask) And(b Mask) Mask { return Apply[Mask](bitwise("{0} && {1}", "VPAND"), a, b) }

// Or reports a || b.
func (a Mask) Or(b Mask) Mask { return Apply[Mask](bitwise("{0} || {1}", "VPOR"), a, b) }

// Xor reports a != b.
func (a Mask) Xor(b Mask) Mask { return Apply[Mask](bitwise("{0} != {1}", "VPXOR"), a, b) }

// AndNot reports a && !b.
func (a Mask) AndNot(b Mask) Mask { return Apply[Mask](andNot("{0} && !{1}"), a, b) }

// Not reports !a.
func (a Mask) Not() Mask { return a.Xor(a.n.k.True()) }

// Int returns -1 where a holds and 0 elsewhere.
func (a Mask) Int() I32 { return Apply[I32](Op{Go: "{d} := uint32(0); if {0} { {d} = 1<<32 - 1 }"}, a) }

// Select returns a where m holds and b elsewhere.
func Select[T Value](m Mask, a, b T) T {
	return Apply[T](Op{
		Go: "{d} := {2}; if {0} { {d} = {1} }", AVX2: "VBLENDVPS {0}, {m1}, {2}, {d}", AVX512: "=VPTERNLOGD $0xca, {m2}, {1}, {d}",
	}, m, a, b)
}
