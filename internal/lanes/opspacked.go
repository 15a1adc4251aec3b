package lanes

import (
	"fmt"
	"strings"
)

// each builds the Go text that computes expr for each element, of a type such as int16, in a
// lane. In expr, A and B are the elements of arguments 0 and 1, widened to int32.
func each(elementType, expr string) string {
	bits := 16
	if strings.HasSuffix(elementType, "8") {
		bits = 8
	}
	var parts []string
	for at := 0; at < 32; at += bits {
		down, up := "", ""
		if at > 0 {
			down, up = fmt.Sprint(">>", at), fmt.Sprint("<<", at)
		}
		r := strings.NewReplacer("A", "int32("+elementType+"({0}"+down+"))", "B", "int32("+elementType+"({1}"+down+"))")
		parts = append(parts, fmt.Sprintf("uint32(uint%d(%s))%s", bits, r.Replace(expr), up))
	}
	return strings.Join(parts, " | ")
}

// Add16 adds halves, wrapping.
func (a I32) Add16(b I32) I32 {
	return Apply[I32](commuting("({0}+{1})&0xffff | ({0}&^0xffff + {1}&^0xffff)", "VPADDW"), a, b)
}

// Sub16 subtracts halves, wrapping.
func (a I32) Sub16(b I32) I32 {
	return Apply[I32](binaryOp("({0}-{1})&0xffff | ({0}&^0xffff - {1}&^0xffff)", "VPSUBW"), a, b)
}

// AddSat16 adds signed halves, saturating.
func (a I32) AddSat16(b I32) I32 {
	return Apply[I32](commuting(each("int16", "min(max(A+B, -32768), 32767)"), "VPADDSW"), a, b)
}

// SubSat16 subtracts signed halves, saturating.
func (a I32) SubSat16(b I32) I32 {
	return Apply[I32](binaryOp(each("int16", "min(max(A-B, -32768), 32767)"), "VPSUBSW"), a, b)
}

// AddSatU16 adds unsigned halves, saturating.
func (a I32) AddSatU16(b I32) I32 {
	return Apply[I32](commuting(each("uint16", "min(A+B, 65535)"), "VPADDUSW"), a, b)
}

// SubSatU16 subtracts unsigned halves, stopping at 0.
func (a I32) SubSatU16(b I32) I32 {
	return Apply[I32](binaryOp(each("uint16", "max(A-B, 0)"), "VPSUBUSW"), a, b)
}

// Mul16 multiplies halves, and keeps the low 16 bits.
func (a I32) Mul16(b I32) I32 {
	return Apply[I32](commuting("({0}*{1})&0xffff | ({0}&^0xffff)*({1}>>16)", "VPMULLW"), a, b)
}

// MulHigh16 returns a × b >> 16 for signed halves.
func (a I32) MulHigh16(b I32) I32 {
	return Apply[I32](commuting(each("int16", "A*B>>16"), "VPMULHW"), a, b)
}

// MulHighU16 returns a × b >> 16 for unsigned halves.
func (a I32) MulHighU16(b I32) I32 {
	return Apply[I32](commuting(each("uint16", "A*B>>16"), "VPMULHUW"), a, b)
}

// MulRound16 returns (a × b + 1<<14) >> 15 for signed halves.
func (a I32) MulRound16(b I32) I32 {
	return Apply[I32](commuting(each("int16", "(A*B+1<<14)>>15"), "VPMULHRSW"), a, b)
}

// MulAdd16 returns the 32-bit sum of the two products of signed halves.
func (a I32) MulAdd16(b I32) I32 {
	return Apply[I32](commuting("uint32(int32(int16({0}))*int32(int16({1})) + (int32({0})>>16)*(int32({1})>>16))", "VPMADDWD"), a, b)
}

// Min16 returns the lesser of signed halves.
func (a I32) Min16(b I32) I32 {
	return Apply[I32](commuting(each("int16", "min(A, B)"), "VPMINSW"), a, b)
}

// Max16 returns the greater of signed halves.
func (a I32) Max16(b I32) I32 {
	return Apply[I32](commuting(each("int16", "max(A, B)"), "VPMAXSW"), a, b)
}

// MinU16 returns the lesser of unsigned halves.
func (a I32) MinU16(b I32) I32 {
	return Apply[I32](commuting(each("uint16", "min(A, B)"), "VPMINUW"), a, b)
}

// MaxU16 returns the greater of unsigned halves.
func (a I32) MaxU16(b I32) I32 {
	return Apply[I32](commuting(each("uint16", "max(A, B)"), "VPMAXUW"), a, b)
}

// AvgU16 returns (a + b + 1) >> 1 for unsigned halves.
func (a I32) AvgU16(b I32) I32 {
	return Apply[I32](commuting(each("uint16", "(A+B+1)>>1"), "VPAVGW"), a, b)
}

// Abs16 returns the magnitudes of signed halves.
func (a I32) Abs16() I32 { return Apply[I32](unary(each("int16", "max(A, -A)"), "VPABSW"), a) }

// Shl16 shifts halves left.
func (a I32) Shl16(bits int) I32 {
	return Apply[I32](shift(each("uint16", "A<<{i}"), "VPSLLW", bits), a)
}

// Shr16 shifts unsigned halves right.
func (a I32) Shr16(bits int) I32 {
	return Apply[I32](shift(each("uint16", "A>>{i}"), "VPSRLW", bits), a)
}

// Sar16 shifts signed halves right.
func (a I32) Sar16(bits int) I32 {
	return Apply[I32](shift(each("int16", "A>>{i}"), "VPSRAW", bits), a)
}

// Greater16 sets all bits of the signed halves where a > b, and clears the others.
func (a I32) Greater16(b I32) I32 {
	return Apply[I32](comparison(each("int16", "(B-A)>>31"), "VPCMPGTW", "W"), a, b)
}

// Equal16 sets all bits of the halves where a == b, and clears the others.
func (a I32) Equal16(b I32) I32 {
	return Apply[I32](comparison(each("uint16", "((A^B)-1)>>31"), "VPCMPEQW", "W"), a, b)
}

// Halves returns the low half of a with the high half of b.
func (a I32) Halves(b I32) I32 {
	if k := a.n.k; k.width == 16 { // AVX-512 has no blend by an immediate
		return k.I(0xffff).Blend(a, b)
	}
	return Apply[I32](binaryOp("{0}&0xffff | {1}&^0xffff", "VPBLENDW $0xaa,"), a, b)
}

// Pack16 returns the low half of a, then the low half of b.
func (a I32) Pack16(b I32) I32 { return a.Halves(b.Shl(16)) }

// pack narrows a and b with one of the VPACK instructions, and returns each item's parts to its lane.
func pack(goText, mnemonic string, a, b I32) I32 {
	packed := Apply[I32](binaryOp(goText, mnemonic), a, b)
	if a.n.k.portable() {
		return packed
	}
	return packed.permuteBytes([]byte{0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15})
}

// PackSat16 clamps the signed words a and b to signed halves: a low, b high.
func (a I32) PackSat16(b I32) I32 {
	return pack("uint32(uint16(min(max(int32({0}), -32768), 32767))) | uint32(min(max(int32({1}), -32768), 32767))<<16", "VPACKSSDW", a, b)
}

// PackSatU16 clamps the signed words a and b to unsigned halves: a low, b high.
func (a I32) PackSatU16(b I32) I32 {
	return pack("uint32(min(max(int32({0}), 0), 65535)) | uint32(min(max(int32({1}), 0), 65535))<<16", "VPACKUSDW", a, b)
}

// PackSatU8 clamps signed halves to unsigned bytes: those of a give bytes 0 and 1, those of b 2 and 3.
func (a I32) PackSatU8(b I32) I32 {
	return pack("uint32(min(max(int16({0}), 0), 255)) | uint32(min(max(int16({0}>>16), 0), 255))<<8 | "+
		"uint32(min(max(int16({1}), 0), 255))<<16 | uint32(min(max(int16({1}>>16), 0), 255))<<24", "VPACKUSWB", a, b)
}

// Add8 adds bytes, wrapping.
func (a I32) Add8(b I32) I32 {
	return Apply[I32](commuting("({0}&0x7f7f7f7f + {1}&0x7f7f7f7f) ^ ({0}^{1})&0x80808080", "VPADDB"), a, b)
}

// Sub8 subtracts bytes, wrapping.
func (a I32) Sub8(b I32) I32 {
	return Apply[I32](binaryOp("(({0}|0x80808080) - {1}&0x7f7f7f7f) ^ ({0}^^{1})&0x80808080", "VPSUBB"), a, b)
}

// AddSatU8 adds unsigned bytes, saturating.
func (a I32) AddSatU8(b I32) I32 {
	return Apply[I32](commuting(each("uint8", "min(A+B, 255)"), "VPADDUSB"), a, b)
}

// SubSatU8 subtracts unsigned bytes, stopping at 0.
func (a I32) SubSatU8(b I32) I32 {
	return Apply[I32](binaryOp(each("uint8", "max(A-B, 0)"), "VPSUBUSB"), a, b)
}

// MinU8 returns the lesser of unsigned bytes.
func (a I32) MinU8(b I32) I32 {
	return Apply[I32](commuting(each("uint8", "min(A, B)"), "VPMINUB"), a, b)
}

// MaxU8 returns the greater of unsigned bytes.
func (a I32) MaxU8(b I32) I32 {
	return Apply[I32](commuting(each("uint8", "max(A, B)"), "VPMAXUB"), a, b)
}

// AvgU8 returns (a + b + 1) >> 1 for unsigned bytes.
func (a I32) AvgU8(b I32) I32 {
	return Apply[I32](commuting("({0} | {1}) - ({0}^{1})>>1&0x7f7f7f7f", "VPAVGB"), a, b)
}

// Equal8 sets all bits of the bytes where a == b, and clears the others.
func (a I32) Equal8(b I32) I32 {
	return Apply[I32](comparison(each("uint8", "((A^B)-1)>>31"), "VPCMPEQB", "B"), a, b)
}

// Greater8 sets all bits of the signed bytes where a > b, and clears the others.
func (a I32) Greater8(b I32) I32 {
	return Apply[I32](comparison(each("int8", "(B-A)>>31"), "VPCMPGTB", "B"), a, b)
}

// MulAdd8 multiplies the unsigned bytes of a by the signed bytes of b, and sums the two products in
// each half, saturating.
func (a I32) MulAdd8(b I32) I32 {
	return Apply[I32](binaryOp(each("uint16", "min(max(A&255*int32(int8(B))+A>>8*int32(int8(B>>8)), -32768), 32767)"), "VPMADDUBSW"), a, b)
}

func (a I32) permuteBytes(control []byte) I32 {
	return shuffle2("VPSHUFB", a, I32{a.n.k.pattern(kindInt, "", control)})
}

// Shuffle8 returns the bytes of a that the arguments number, from 0 to 3. A negative one gives zero.
func (a I32) Shuffle8(b0, b1, b2, b3 int) I32 {
	control, parts := make([]byte, 16), []string{"uint32(0)"}
	for i, from := range []int{b0, b1, b2, b3} {
		for lane := range 4 {
			control[4*lane+i] = 0x80
			if from >= 0 {
				control[4*lane+i] = byte(4*lane + from&3)
			}
		}
		if from >= 0 {
			parts = append(parts, fmt.Sprintf("{0}>>%d&255<<%d", 8*(from&3), 8*i))
		}
	}
	if a.n.k.portable() {
		return Apply[I32](Op{Go: strings.Join(parts[min(1, len(parts)-1):], " | ")}, a)
	}
	return a.permuteBytes(control)
}

// Lookup8 replaces each byte by the entry that its low four bits number, or by zero if its top bit is set.
func (a I32) Lookup8(table [16]byte) I32 {
	k := a.n.k
	if !k.portable() {
		return shuffle2("VPSHUFB", I32{k.pattern(kindInt, "", table[:])}, a)
	}
	var entries [256]uint32
	for i := range 128 {
		entries[i] = uint32(table[i%16])
	}
	return Apply[I32](Op{Go: strings.ReplaceAll("T[{0}&255] | T[{0}>>8&255]<<8 | T[{0}>>16&255]<<16 | T[{0}>>24]<<24", "T", k.pool.table(entries[:]))}, a)
}
