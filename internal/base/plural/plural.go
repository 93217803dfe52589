// Package plural puts a noun after its number.
package plural

import "strconv"

// Count gives "1 test" or "2 tests".
func Count(n int, noun string) string { return strconv.Itoa(n) + " " + Noun(int64(n), noun) }

// Noun gives the form of a noun that follows n.
func Noun(n int64, singular string) string {
	if n == 1 {
		return singular
	}
	return singular + "s"
}
