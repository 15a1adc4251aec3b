package project

import (
	"encoding/hex"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/exact"
	"github.com/gibbon-engine/gibbon/resource"
)

// parseSpelled is [resource.Field.Parse], and also reads what people cannot work out in
// their heads: angles as 45deg, a rotation as three angles, and a colour as #ff8800. One
// number is an even scale, three are an opaque colour, and the items of a list of texts may have spaces.
func parseSpelled(f resource.Field, text string) resource.Value {
	v := f.Parse(text)
	switch {
	case (f.Type == reflect.TypeFor[[]string]() || f.Type == reflect.TypeFor[[]resource.Binding]()) && !strings.HasPrefix(text, "["):
		v.Members = nil
		for _, item := range items(text) {
			v.Members = append(v.Members, resource.Member{Value: resource.Text(item)})
		}
	case f.Name == "scale" && f.Type.Kind() == reflect.Array && len(v.Members) == 1:
		v.Members = slices.Repeat(v.Members, f.Type.Len())
	case f.Color:
		if digits, ok := strings.CutPrefix(text, "#"); ok {
			if color := hexColor(digits, f.Type); !color.IsZero() {
				return color
			}
		} else if len(v.Members) == 3 && (f.Type == reflect.TypeFor[[4]float32]() || f.Type == reflect.TypeFor[*[4]float32]()) {
			v.Members = append(v.Members, resource.Member{Value: numberOf(1)})
		}
	case isRotation(f):
		return quaternion(inRadians(v))
	case f.Angle, f.Name == "to" && f.Type == reflect.TypeFor[[]float32](): // The second is a tween's.
		return inRadians(v)
	}
	return v
}

// checkRadians refuses an angle that is surely meant as degrees.
func checkRadians(f resource.Field, text string) error {
	v := f.Parse(text)
	if number := inDegrees(v); number != "" && (f.Angle && f.Range == nil || isRotation(f) && len(v.Members) == 3) {
		return diag.Errorf("set.value", "%s: %s radians is more than a full turn", f.Name, number).Fix("for degrees, write %sdeg", number)
	}
	return nil
}

func isRotation(f resource.Field) bool {
	return f.Name == "rotation" && f.Type == reflect.TypeFor[[4]float32]()
}

// items splits a list at its commas. Without any, it splits at the spaces that are not
// beside the + or * of a binding.
func items(text string) (list []string) {
	if strings.Contains(text, ",") {
		for item := range strings.SplitSeq(text, ",") {
			list = append(list, strings.TrimSpace(item))
		}
		return slices.DeleteFunc(list, func(item string) bool { return item == "" })
	}
	joined := false
	for word := range strings.FieldsSeq(text) {
		operator := word == "+" || word == "*"
		if len(list) > 0 && (joined || operator) {
			list[len(list)-1] += " " + word
		} else {
			list = append(list, word)
		}
		joined = operator
	}
	return list
}

// numberOf keeps seven decimal places, so that what is nearly 0 reads as 0.
func numberOf(x float64) resource.Value {
	return resource.Value{Kind: resource.Number, Text: strconv.FormatFloat(math.Round(x*1e7)/1e7+0, 'g', -1, 32)}
}

func listOf(numbers ...float64) resource.Value {
	list := resource.Value{Kind: resource.List}
	for _, x := range numbers {
		list.Members = append(list.Members, resource.Member{Value: numberOf(x)})
	}
	return list
}

// inRadians converts, in place, each text in v that is a number of degrees.
func inRadians(v resource.Value) resource.Value {
	for i := range v.Members {
		v.Members[i].Value = inRadians(v.Members[i].Value)
	}
	if number, ok := strings.CutSuffix(strings.Replace(v.Text, "°", "deg", 1), "deg"); ok {
		if x, err := strconv.ParseFloat(number, 32); err == nil && x-x == 0 {
			return numberOf(x * math.Pi / 180)
		}
	}
	return v
}

// quaternion turns a list of three angles into the rotation that rolls about Z, then
// pitches about X, then yaws about Y, as scripts and tweens do. Anything else stays.
func quaternion(v resource.Value) resource.Value {
	if len(v.Members) != 3 {
		return v
	}
	var sin, cos [3]float64
	for i, m := range v.Members {
		angle, err := strconv.ParseFloat(m.Value.Text, 32)
		if err != nil || m.Value.Kind != resource.Number {
			return v
		}
		sin[i], cos[i] = exact.Sin(angle/2), exact.Cos(angle/2)
	}
	times := func(x, y, z [3]float64) float64 { return float64(x[0] * y[1] * z[2]) } // Rounded, so that no sum is fused with it.
	return listOf(
		times(sin, cos, cos)+times(cos, sin, sin), times(cos, sin, cos)-times(sin, cos, sin),
		times(cos, cos, sin)-times(sin, sin, cos), times(cos, cos, cos)+times(sin, sin, sin))
}

// hexColor returns the linear colour, for an array of type t, of sRGB digits as in CSS. It is absent if they do not fit.
func hexColor(digits string, t reflect.Type) resource.Value {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	codes, err := hex.DecodeString(digits)
	if err != nil || t.Kind() != reflect.Array || len(codes) < 3 || len(codes) > t.Len() || t.Len() > 4 {
		return resource.Value{}
	}
	color := []float64{1, 1, 1, 1}[:t.Len()]
	for i, code := range codes {
		switch x := float64(code) / 255; {
		case i == 3:
			color[i] = x
		case x <= 0.04045:
			color[i] = x / 12.92
		default:
			color[i] = exact.Pow((x+0.055)/1.055, 2.4)
		}
		color[i] = math.Round(color[i]*1e4) / 1e4 // That tells all 256 codes apart.
	}
	return listOf(color...)
}
