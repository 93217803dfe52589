// Package order sorts slices where speed matters little. Package slices compiles
// its sorts again for each type of item, which adds some 10 kB to a binary each time.
package order

import "sort"

// Sort puts items in ascending order. Those that compare equal stay as they were.
func Sort[T any](items []T, compare func(a, b T) int) {
	less := func(i, j int) bool { return compare(items[i], items[j]) < 0 }
	sort.SliceStable(items, less)
}
