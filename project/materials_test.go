package project

import (
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/resource"
)

func TestMaterialsAreFollowedByNameAndThenByPosition(t *testing.T) {
	list := func(letters string) (members []resource.Member) {
		for _, l := range letters {
			members = append(members, resource.Member{Value: resource.Text(string(l))})
		}
		return members
	}
	for _, c := range []struct {
		was, is string
		want    []int
	}{
		{"ab", "ba", []int{1, 0}},
		{"a", "x", []int{0}},
		{"ab", "xb", []int{0, 1}},
		{"ab", "bx", []int{-1, 0}},
		{"abc", "xc", []int{-1, -1, 1}},
		{"aa", "xaa", []int{1, 2}},
	} {
		if got := placesOf(list(c.was), list(c.is)); !slices.Equal(got, c.want) {
			t.Errorf("%s to %s: the places are %v, want %v", c.was, c.is, got, c.want)
		}
	}
}
