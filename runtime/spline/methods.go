package spline

import (
	"reflect"

	"github.com/gibbon-engine/gibbon/resource"
)

// Methods implements [resource.Callable], with the vectors that the stored form cannot name.
func (*Spline) Methods() []reflect.Method {
	return []reflect.Method{
		resource.Method("DirectionAt", (*Spline).DirectionAt), resource.Method("Length", (*Spline).Length),
		resource.Method("MarkerDistance", (*Spline).MarkerDistance), resource.Method("Nearest", (*Spline).Nearest),
		resource.Method("PositionAt", (*Spline).PositionAt),
	}
}
