package vm

import (
	"math"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// appendNumber spells a number as C++ streams do, which is what AngelScript prints.
func appendNumber(b []byte, k bytecode.Kind, word uint64) []byte {
	switch {
	case k == bytecode.Bool:
		return strconv.AppendBool(b, word != 0)
	case k.IsUnsigned():
		return strconv.AppendUint(b, k.To(bytecode.Uint64, word), 10)
	case k.IsInteger():
		return strconv.AppendInt(b, int64(word), 10)
	}
	return appendReal(b, k.Real(word), 'g', 6)
}

func appendReal(b []byte, f float64, format byte, precision int) []byte {
	switch {
	case math.IsNaN(f):
		return append(b, "nan"...)
	case math.IsInf(f, 1):
		return append(b, "inf"...)
	case math.IsInf(f, -1):
		return append(b, "-inf"...)
	}
	return strconv.AppendFloat(b, f, format, precision, 64)
}

// pad applies the options of the format functions, which are those of printf:
// l for left, 0 for zeros, and + or a space for the sign.
func (m *Machine) pad(digits, options string, width int, signed bool) Ref {
	m.charge(width + len(digits))
	sign := ""
	switch {
	case digits[0] == '-':
		sign, digits = "-", digits[1:]
	case signed && strings.Contains(options, "+"):
		sign = "+"
	case signed && strings.Contains(options, " "):
		sign = " "
	}
	n := max(0, width-len(sign)-len(digits))
	switch {
	case strings.Contains(options, "l"):
		return Text(sign + digits + strings.Repeat(" ", n))
	case strings.Contains(options, "0"):
		return Text(sign + strings.Repeat("0", n) + digits)
	}
	return Text(strings.Repeat(" ", n) + sign + digits)
}

func formatInteger(k bytecode.Kind) Native {
	return func(m *Machine, w *Words, r *Refs) {
		options := r[1].Text()
		digits, hex := string(appendNumber(nil, k, w[0])), strings.ContainsAny(options, "hH")
		if hex {
			if digits = strconv.FormatUint(w[0], 16); !strings.Contains(options, "h") {
				digits = strings.ToUpper(digits)
			}
		}
		r[0] = m.pad(digits, options, w.Uint(1), k == bytecode.Int64 && !hex)
	}
}

func formatFloat(m *Machine, w *Words, r *Refs) {
	options, format := r[1].Text(), byte('f')
	if strings.Contains(options, "e") {
		format = 'e'
	} else if strings.Contains(options, "E") {
		format = 'E'
	}
	m.charge(w.Uint(2))
	r[0] = m.pad(string(appendReal(nil, math.Float64frombits(w[0]), format, w.Uint(2))), options, w.Uint(1), true)
}

// parseInteger reads digits until one does not fit the base, which is 10 or 16.
func parseInteger(signed bool) Native {
	return func(m *Machine, w *Words, r *Refs) {
		s, base, n, used := r[1].Text(), uint64(w.Uint(1)), uint64(0), 0
		if base != 10 && base != 16 {
			s = ""
		}
		if signed && s != "" && (s[0] == '-' || s[0] == '+') {
			used++
		}
		for ; used < len(s); used++ {
			digit := strings.IndexByte("0123456789abcdef"[:base], s[used])
			if s[used] >= 'A' && s[used] <= 'F' && base == 16 {
				digit = int(s[used]-'A') + 10
			}
			if digit < 0 {
				break
			}
			n = n*base + uint64(digit)
		}
		if signed && strings.HasPrefix(s, "-") {
			n = -n
		}
		m.Spend(used)
		w[0], w[2] = n, uint64(used)
	}
}

// parseFloat reads the longest decimal number at the start, after any white space.
func parseFloat(m *Machine, w *Words, r *Refs) {
	s := r[1].Text()
	skip := func(i int, set string, most int) int {
		for ; i < len(s) && most != 0 && strings.IndexByte(set, s[i]) >= 0; most-- {
			i++
		}
		return i
	}
	const digits = "0123456789"
	start := skip(0, " \t\n\r\v\f", -1)
	end := skip(skip(skip(skip(start, "+-", 1), digits, -1), ".", 1), digits, -1)
	if e := skip(end, "eE", 1); e > end {
		if first := skip(e, "+-", 1); skip(first, digits, -1) > first {
			end = skip(first, digits, -1)
		}
	}
	m.Spend(end)
	f, err := strconv.ParseFloat(s[start:end], 64)
	if err != nil && !math.IsInf(f, 0) {
		end = 0
	}
	w[0], w[1] = math.Float64bits(f), uint64(end)
}

func join(m *Machine, _ *Words, r *Refs) {
	var s Ref
	for i, part := range m.Deref(r[1]).Refs {
		if m.Spend(1); i > 0 {
			s = m.concat(s.Text(), r[2].Text())
		}
		s = m.concat(s.Text(), part.Text())
	}
	r[0] = s
}

func textFunction(name string) Native {
	switch name {
	case "formatInt(int64,string,uint)":
		return formatInteger(bytecode.Int64)
	case "formatUInt(uint64,string,uint)":
		return formatInteger(bytecode.Uint64)
	case "formatFloat(double,string,uint,uint)":
		return formatFloat
	case "parseInt(string,uint,uint)":
		return parseInteger(true)
	case "parseUInt(string,uint,uint)":
		return parseInteger(false)
	case "parseFloat(string,uint)":
		return parseFloat
	case "join(array<string>,string)":
		return join
	}
	return nil
}
