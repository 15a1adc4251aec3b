package vm

import (
	"math"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/render/space"
)

func mathFunction(name string) Native {
	if f := map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "exp": math.Exp, "log": math.Log, "log10": math.Log10,
		"ceil": math.Ceil, "floor": math.Floor, "round": math.Round, "abs": math.Abs,
		"fraction": func(x float64) float64 { _, fraction := math.Modf(x); return fraction },
	}[strings.TrimSuffix(name, "(float)")]; f != nil {
		return func(_ *Machine, w *Words, _ *Refs) { w.SetFloat(0, float32(f(float64(w.Float(0))))) }
	}
	binary := func(f func(x, y float64) float64) Native {
		return func(_ *Machine, w *Words, _ *Refs) {
			w.SetFloat(0, float32(f(float64(w.Float(0)), float64(w.Float(1)))))
		}
	}
	switch name {
	case "atan2(float,float)":
		return binary(math.Atan2)
	case "pow(float,float)":
		return binary(math.Pow)
	case "closeTo(float,float,float)":
		return closeTo(bytecode.Float)
	case "closeTo(double,double,double)":
		return closeTo(bytecode.Double)
	case "fpToIEEE(float)", "fpFromIEEE(uint)":
		return func(_ *Machine, w *Words, _ *Refs) { w.SetInt(w.Uint(0)) }
	case "fpToIEEE(double)", "fpFromIEEE(uint64)":
		return func(*Machine, *Words, *Refs) {}
	case "Quat::Facing(Vec3,Vec3)":
		return func(_ *Machine, w *Words, _ *Refs) { w.SetVec4(space.Facing(w.Vec3(0), w.Vec3(3))) }
	}
	return nil
}

// closeTo compares the difference with the sum, or by itself where a number is zero.
func closeTo(k bytecode.Kind) Native {
	return func(_ *Machine, w *Words, _ *Refs) {
		a, b, epsilon := k.Real(w[0]), k.Real(w[1]), k.Real(w[2])
		d := math.Abs(a - b)
		w.SetBool(a == b || (a == 0 || b == 0) && d < epsilon || d/(math.Abs(a)+math.Abs(b)) < epsilon)
	}
}

// lanes is a vector of up to four components; the rest are zero.
type lanes [4]float32

func (w *Words) lanes(at, n int) (v lanes) {
	for i := range n {
		v[i] = w.Float(at + i)
	}
	return v
}

// plus returns v + u*s.
func (v lanes) plus(u lanes, s float32) lanes {
	return lanes{v[0] + float32(u[0]*s), v[1] + float32(u[1]*s), v[2] + float32(u[2]*s), v[3] + float32(u[3]*s)}
}

func (v lanes) times(u lanes) lanes { return lanes{v[0] * u[0], v[1] * u[1], v[2] * u[2], v[3] * u[3]} }

func (v lanes) scale(s float32) lanes { return v.times(lanes{s, s, s, s}) }

func (v lanes) length() float32 { return float32(math.Sqrt(float64(space.Quat(v).Dot(space.Quat(v))))) }

// vectorFunction returns a method of a vector type. Its receiver is its first words.
func vectorFunction(owner, name string) Native {
	n := map[string]int{"Vec2": 2, "Vec3": 3, "Vec4": 4, "Color": 4}[owner]
	// Each is given the receiver, the words after it as a vector, and the one after those.
	vector := func(f func(a, b lanes, s float32) lanes) Native {
		return func(_ *Machine, w *Words, _ *Refs) { w.SetVec4(f(w.lanes(0, n), w.lanes(n, n), w.Float(2*n))) }
	}
	number := func(f func(a, b lanes) float32) Native {
		return func(_ *Machine, w *Words, _ *Refs) { w.SetFloat(0, f(w.lanes(0, n), w.lanes(n, n))) }
	}
	switch strings.ReplaceAll(name, owner, "V") {
	case "opAdd(V)":
		return vector(func(a, b lanes, _ float32) lanes { return a.plus(b, 1) })
	case "opSub(V)":
		return vector(func(a, b lanes, _ float32) lanes { return a.plus(b, -1) })
	case "opMul(V)":
		return vector(func(a, b lanes, _ float32) lanes { return a.times(b) })
	case "opMul(float)", "opMul_r(float)":
		return vector(func(a, b lanes, _ float32) lanes { return a.scale(b[0]) })
	case "opNeg()":
		return vector(func(a, _ lanes, _ float32) lanes { return a.scale(-1) })
	case "opDiv(float)":
		return func(m *Machine, w *Words, _ *Refs) {
			if w.Float(n) == 0 {
				m.Fail("%v", bytecode.ErrDivideByZero)
			}
			for i := range n {
				w.SetFloat(i, w.Float(i)/w.Float(n))
			}
		}
	case "opEquals(V)":
		return func(_ *Machine, w *Words, _ *Refs) { w.SetBool(w.lanes(0, n) == w.lanes(n, n)) }
	case "Dot(V)":
		return number(func(a, b lanes) float32 { return space.Quat(a).Dot(space.Quat(b)) })
	case "Length()":
		return number(func(a, _ lanes) float32 { return a.length() })
	case "Distance(V)":
		return number(func(a, b lanes) float32 { return a.plus(b, -1).length() })
	case "Normalized()":
		return vector(func(a, _ lanes, _ float32) lanes {
			if l := a.length(); l > 0 {
				return a.scale(1 / l)
			}
			return a
		})
	case "Lerp(V,float)":
		return vector(func(a, b lanes, share float32) lanes { return a.plus(b.plus(a, -1), share) })
	case "MoveToward(V,float)":
		return vector(func(a, b lanes, distance float32) lanes {
			if way := b.plus(a, -1); way.length() > max(distance, 0) {
				return a.plus(way, distance/way.length())
			}
			return b
		})
	case "Cross(V)":
		return func(_ *Machine, w *Words, _ *Refs) { w.SetVec3(space.Vec(w.Vec3(0)).Cross(w.Vec3(3))) }
	}
	return nil
}

func quaternionFunction(name string) Native {
	method := func(f func(q space.Quat, w *Words) space.Quat) Native {
		return func(_ *Machine, w *Words, _ *Refs) { w.SetVec4(f(w.Vec4(0), w)) }
	}
	switch name {
	case "Quat(Vec3,float)":
		return method(func(_ space.Quat, w *Words) space.Quat { return space.Turn(w.Vec3(0), w.Float(3)) })
	case "Quat(Vec3)":
		return method(func(_ space.Quat, w *Words) space.Quat { return space.FromEuler(w.Vec3(0)) })
	case "opMul(Quat)":
		return method(func(q space.Quat, w *Words) space.Quat { return q.Mul(w.Vec4(4)) })
	case "Inverse()":
		return method(func(q space.Quat, _ *Words) space.Quat { return q.Inverse() })
	case "Normalized()":
		return method(func(q space.Quat, _ *Words) space.Quat { return q.Unit() })
	case "Slerp(Quat,float)":
		return method(func(q space.Quat, w *Words) space.Quat { return q.Slerp(w.Vec4(4), w.Float(8)) })
	case "opMul(Vec3)":
		return func(_ *Machine, w *Words, _ *Refs) { w.SetVec3(space.Quat(w.Vec4(0)).Rotate(w.Vec3(4))) }
	case "Euler()":
		return func(_ *Machine, w *Words, _ *Refs) { w.SetVec3(space.Quat(w.Vec4(0)).Euler()) }
	case "opEquals(Quat)":
		return vectorFunction("Vec4", "opEquals(Vec4)")
	}
	return nil
}
