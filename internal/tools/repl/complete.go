package repl

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/read/token"
)

// mostCandidates is how many completions are listed.
const mostCandidates = 60

// complete answers Tab, given the line up to the cursor. It extends the last word
// as far as its candidates agree, and lists them if that adds nothing.
func (e *editor) complete(before string) string {
	if e.wanted.byProgram {
		return before + "\t"
	}
	word, candidates := e.repl.candidates(e.above, before)
	if len(candidates) == 0 && word == "" {
		return before + "  "
	}
	matches := startingWith(word, candidates)
	if len(matches) == 0 {
		fmt.Fprint(e.out, "\a")
		return before
	}
	shared := sharedStart(matches)
	if len(matches) == 1 || len(shared) > len(word) {
		return strings.TrimSuffix(before, word) + withoutControls(shared)
	}
	if extra := len(matches) - mostCandidates; extra > 0 {
		matches = append(matches[:mostCandidates], fmt.Sprintf("(and %d more)", extra))
	}
	e.leave(before)
	fmt.Fprint(e.out, e.repl.styled(term.Faint, term.SafeLines(wrapped(matches, "  ", e.repl.width()))))
	return before
}

// candidates gives the word before the cursor, and all that could stand in its place.
func (r *REPL) candidates(above, before string) (word string, candidates []string) {
	line := strings.TrimLeft(before, " ")
	if name, isCommand := commandName(line); isCommand && above == "" {
		argument, hasArgument := strings.CutPrefix(line, ","+name+" ")
		if line == ","+name {
			return line, commandNames(r.commands())
		}
		if found := r.commandsLike(name); hasArgument && len(found) == 1 && strings.Contains(found[0].Usage, "FILE") {
			word = strings.TrimLeft(argument, ` "`)
			return word, filesBeside(word)
		}
	}
	text := above + strings.ReplaceAll(before, lineBreak, "\n")
	var last token.Token
	for next := range tokens(text) {
		if last.Kind == token.Word && !isNumber(last.Text()) {
			candidates = append(candidates, last.Text()) // parameters and local names are among these
		}
		last = next
	}
	switch {
	case last.Kind == token.String && last.Unclosed && strings.HasSuffix(before, last.Text()):
		word = strings.TrimLeft(last.Text(), `"“`)
		return word, filesBeside(word)
	case last.Kind == token.Word && last.End == len(text):
		return last.Text(), append(candidates, r.namesInScope()...)
	}
	return "", nil
}

// filesBeside lists the folder of a path that is being typed.
func filesBeside(path string) (paths []string) {
	folder, start := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // what cannot be listed has no candidates
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, ".") && start == "":
		case entry.IsDir():
			paths = append(paths, folder+name+"/")
		default:
			paths = append(paths, folder+name)
		}
	}
	return paths
}

// startingWith gives the candidates that a word begins. If there are none, case is ignored.
func startingWith(word string, candidates []string) (matches []string) {
	for _, fold := range []func(rune) rune{func(char rune) rune { return char }, unicode.ToLower} {
		for _, candidate := range candidates {
			if strings.HasPrefix(strings.Map(fold, candidate), strings.Map(fold, word)) {
				matches = append(matches, candidate)
			}
		}
		if len(matches) > 0 {
			break
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

func sharedStart(words []string) string {
	shared := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	return shared
}
