// Package rarely holds small forms of library functions, for code in the player that seldom runs.
package rarely

import "sort"

// Sort is slices.SortFunc, of which a program holds some 30 KB for each type that it sorts.
// This one is shared, and slower.
func Sort[E any](s []E, compare func(a, b E) int) {
	sort.Slice(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
}

// SortStable is slices.SortStableFunc in the same way.
func SortStable[E any](s []E, compare func(a, b E) int) {
	sort.SliceStable(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
}
