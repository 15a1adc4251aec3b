package resource

import (
	"cmp"
	"errors"
	"reflect"
)

// UnpackLayout is [Unpack] for a layout that [ReadLayout] gave. The caller may
// first take arrays out of the layout, and need not fill their part of the body.
func UnpackLayout[T any](layout Value, body []byte, x *T) error {
	c := codec{body: body}
	return c.decodeAll(layout, reflect.ValueOf(x).Elem())
}

// Check is the part of [CookedPrimitive.Validate] for a level that is read on its own.
func (l LOD) Check(topology Topology, vertices int) error {
	if len(l.Indices16) > 0 && len(l.Indices32) > 0 {
		return errors.New("a level of detail has indices of two sizes")
	}
	return cmp.Or(checkIndices(l.Indices16, topology, vertices), checkIndices(l.Indices32, topology, vertices))
}

// Next returns the offset at which [Pack] puts the array after this one.
func (s Span) Next() int64 { return int64(alignUp(int(s.Offset + s.Size))) }
