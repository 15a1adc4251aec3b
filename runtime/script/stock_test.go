package script_test

import (
	"reflect"
	"slices"
	"testing"
)

func TestStockComponentsHaveTheMethodsThatTheyOffer(t *testing.T) {
	types, offered := testTypes(), 0
	for _, component := range types.All() {
		for _, m := range types.Registry().Methods(types.Registry().Component(component.Name)) {
			running := types.Registry().Methods(component.Go)
			i := slices.IndexFunc(running, func(own reflect.Method) bool { return own.Name == m.Name })
			if offered++; i < 0 || !reflect.PointerTo(component.Go).AssignableTo(running[i].Type.In(0)) || running[i].Type.NumIn() != m.Type.NumIn() {
				t.Errorf("%s lacks %s as %s", component.Go, m.Name, m.Type)
			}
		}
	}
	if offered < 13 {
		t.Errorf("only %d methods are offered", offered)
	}
}

func TestAScriptCallsAStockComponent(t *testing.T) {
	r := play(t, `class A : Animator { void OnReady() { Halt(); say("[" + Playing() + "] " + Duration()); } }`+helpers, "A")
	r.frame()
	r.logged("[] 0")
}

func TestAScriptMeasuresASpline(t *testing.T) {
	r := play(t, `class A : Spline { void OnReady() { say(Length() + " " + show(PositionAt(0))); } }`+helpers, "A")
	r.frame()
	r.logged("0 0.00 0.00 0.00")
}
