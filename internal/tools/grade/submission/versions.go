package submission

import (
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// plainName takes off the -1 or -2 that Canvas adds to a file that is sent again.
func plainName(name string) string {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if plain, isNumbered := strings.CutSuffix(strings.TrimRight(stem, "0123456789"), "-"); isNumbered && !strings.HasSuffix(stem, "-") {
		return plain + extension
	}
	return name
}

// resend notes the newest of a student's files on Canvas, and drops what it was surely sent to
// replace. The others stay, since part-1.rkt and part-2.rkt may be two files.
func (w *Work) resend(name string) {
	w.sent = append(w.sent, name)
	if plain := plainName(name); plain != name {
		for old := range w.files {
			if old == plain || strings.HasPrefix(old, plain+"/") {
				delete(w.files, old)
			}
		}
	}
}

// Follows reports whether one file may be a later version of another.
func (w *Work) Follows(later, earlier string) bool {
	later, _, _ = strings.Cut(later, "/") // it may be in a zip
	earlier, _, _ = strings.Cut(earlier, "/")
	i := slices.Index(w.sent, earlier)
	return i >= 0 && i < slices.Index(w.sent, later) && plainName(later) == plainName(earlier)
}

// newest gives the last version of the file that a require would call name, or "".
func (w *Work) newest(name string) string {
	for _, sent := range slices.Backward(w.sent) {
		if _, isKept := w.files[sent]; isKept && strings.EqualFold(plainName(sent), name) {
			return sent
		}
	}
	return ""
}

var markup = sync.OnceValues(func() (breaks, tags *regexp.Regexp) {
	return regexp.MustCompile(`(?i)<br[^>]*>|</(p|div|pre|li)>`), regexp.MustCompile(`(?is)<head.*?</head>|<[^>]*>`)
})

// typedText gives the text that a student typed or pasted into the system's own editor.
func typedText(page []byte) []byte {
	breaks, tags := markup()
	text := tags.ReplaceAllString(breaks.ReplaceAllString(string(page), "\n"), "")
	return []byte(strings.ReplaceAll(html.UnescapeString(text), "\u00A0", " "))
}
