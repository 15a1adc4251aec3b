package shaders

import "testing"

func TestVersionIsThatOfTheSource(t *testing.T) {
	if Version != Sum() {
		t.Errorf("the GLSL sums to %s and was compiled as %s: run `go generate ./shaders`", Sum(), Version)
	}
}
