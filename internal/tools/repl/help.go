package repl

import (
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/library"
	"github.com/shido-scheme/shido/internal/read/comments"
)

const keysHelp = `
Tab completes a name. Up and Down go through earlier inputs, and Ctrl-R searches
them. Ctrl-C stops a program or drops an input, and keeps your definitions.
`

func (r *REPL) help(_ *engine.Session, argument Argument, out Output) error {
	if argument.Text() == "" {
		r.listCommands(r.commands(), out)
		if r.editor != nil {
			fmt.Fprint(out, keysHelp)
		}
		return nil
	}
	name := nameIn(argument)
	if definition := r.definition(name); definition != nil {
		fmt.Fprintln(out, r.code(r.describe(name, out.Width)))
		for _, line := range comments.On(name, definition.Span).Lines() {
			fmt.Fprintln(out, "  "+term.SafeLines(line))
		}
		fmt.Fprintln(out, r.styled(term.Faint, term.SafeLines("  defined at "+definition.Span.String())))
		return nil
	}
	if entry, found := r.libraryEntry(name); found {
		r.showEntry(entry, out)
		return nil
	}
	for _, command := range r.commands() {
		if command.Name == strings.TrimPrefix(name, ",") {
			r.listCommands([]Command{command}, out)
			return nil
		}
	}
	return r.unknownName(name, argument.Span)
}

func (r *REPL) listCommands(commands []Command, out Output) {
	widest := 0
	for _, command := range commands {
		widest = max(widest, len(command.synopsis()))
	}
	for _, command := range commands {
		fmt.Fprintf(out, "%s  %s\n", r.styled(term.Bold, fmt.Sprintf("%-*s", widest, command.synopsis())), command.Help)
	}
}

func (r *REPL) showEntry(entry library.Entry, out Output) {
	fmt.Fprintln(out, r.styled(term.Bold, entry.Usage))
	fmt.Fprint(out, wrapped(strings.Fields(entry.Help), " ", out.Width))
	if entry.Example != "" {
		fmt.Fprintln(out, "  Example:", r.code(entry.Example))
	}
	if entry.Library != "" {
		fmt.Fprintln(out, "  Library:", entry.Library)
	}
}

// wrapped lays words out in indented lines.
func wrapped(words []string, gap string, width int) string {
	const indent = "  "
	return fillLines(words, indent, gap, indent, width) + "\n"
}
