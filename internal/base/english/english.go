// Package english words numbers, counts and series for messages.
package english

import (
	"fmt"
	"strconv"
	"strings"
)

// An Integer is a type that counts come in.
type Integer interface{ ~int | ~int64 }

// Number writes a number with commas: 1,000.
func Number[N Integer](n N) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count gives "0 tests", "1 test" or "1,000 tests".
func Count[N Integer](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// CountOrNo is Count for a sentence: it gives "no tests" for none.
func CountOrNo[N Integer](n N, noun string) string {
	if n == 0 {
		return "no " + noun + "s"
	}
	return Count(n, noun)
}

// Ordinal gives 1st, 2nd, 3rd and so on.
func Ordinal(n int) string {
	suffix := "th"
	if n%100/10 != 1 && n%10 < 4 {
		suffix = [...]string{"th", "st", "nd", "rd"}[n%10]
	}
	return strconv.Itoa(n) + suffix
}

// Series gives "a", "a and b" or "a, b and c".
func Series(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
