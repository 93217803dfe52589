package repl

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Command is an input that starts with a comma.
type Command struct {
	Name  string // without the comma
	Usage string // of its argument, such as [NAME]; one that ends in EXPR may take several lines
	Help  string // one short line
	// Run is called inside the session's Do. Its error is reported as a program's is.
	Run func(session *engine.Session, argument Argument, out Output) error
}

// An Argument is the text after a command's name, with no space around it. It is
// empty only if the command's Usage is empty or in square brackets.
type Argument struct {
	source.Span
	repl *REPL
}

// Forms reads the argument as code.
func (a Argument) Forms(*engine.Session) (forms []*syntax.Node, err error) {
	p := a.repl.newParser(a.Span)
	for {
		form, err := p.Next()
		if errors.Is(err, io.EOF) {
			return forms, nil
		} else if err != nil {
			return nil, err
		}
		forms = append(forms, form)
	}
}

// Output is where a command writes.
type Output struct {
	io.Writer
	Width int // in columns
	Color bool

	screen *screen // nil for a pipe
}

// FreshLine ends a line that the program has left open on the terminal.
func (o Output) FreshLine() {
	if o.screen != nil {
		o.screen.freshLine(false)
	}
}

func (r *REPL) commands() []Command {
	return slices.Concat([]Command{
		{"help", "[NAME]", "list the commands, or say what a name means", r.help},
		{"source", "NAME", "show a definition, yours or the prelude's", r.source},
		{"env", "", "list your definitions", r.env},
		{"load", "FILE", "run a file, and go on inside it", r.load},
		{"reload", "", "run the last file again", r.load},
		{"edit", "[NAME|FILE]", "open your editor, and load what you save", r.edit},
		{"time", "EXPR", "evaluate, and show the time and the steps it took", r.time},
	}, r.Commands, []Command{
		{"quit", "", "leave, as Ctrl-D does", func(*engine.Session, Argument, Output) error { return errQuit }},
	})
}

func (c Command) synopsis() string { return strings.TrimSpace("," + c.Name + " " + c.Usage) }

// commandName gives the word after the comma that a line starts with.
func commandName(line string) (name string, isCommand bool) {
	name, isCommand = strings.CutPrefix(line, ",")
	if end := strings.IndexFunc(name, func(char rune) bool { return unicode.IsSpace(char) || char == '(' }); end >= 0 {
		name = name[:end]
	}
	return name, isCommand
}

// favoured are the commands that keep their abbreviations, whatever others there are.
var favoured = strings.Fields("help source env load reload time trace step outline draw quit")

// commandsLike gives the command that a name stands for, or else all that start with it.
func (r *REPL) commandsLike(name string) (found []Command) {
	switch name = strings.ToLower(name); name {
	case "?", "":
		name = "help"
	case "exit":
		name = "quit"
	}
	for _, command := range r.commands() {
		if command.Name == name {
			return []Command{command}
		} else if strings.HasPrefix(command.Name, name) {
			found = append(found, command)
		}
	}
	isOther := func(command Command) bool { return !slices.Contains(favoured, command.Name) }
	if first := slices.DeleteFunc(slices.Clone(found), isOther); len(first) == 1 {
		return first
	}
	return found
}

// takesExpression reports whether a command's argument may go on over several lines.
// That of an unknown command may not.
func (r *REPL) takesExpression(name string) bool {
	found := r.commandsLike(name)
	return len(found) == 1 && strings.HasSuffix(found[0].Usage, "EXPR")
}

// readsFilesAgain reports whether an entry is a command that works on the files as they are now.
func (r *REPL) readsFilesAgain(e entry) bool {
	name, _ := commandName(e.File.Text[e.first.Start:e.End])
	found := r.commandsLike(name)
	return e.isCommand() && len(found) == 1 && (strings.Contains(found[0].Usage, "FILE") || found[0].Name == "reload")
}

func (r *REPL) runCommand(e entry) error {
	name, _ := commandName(e.File.Text[e.first.Start:e.End])
	at := source.Span{File: e.File, Start: e.first.Start, End: e.first.End + len(name)}
	found := r.commandsLike(name)
	if len(found) != 1 {
		return r.unknownCommand(at, name, found)
	}
	rest := strings.TrimLeftFunc(e.File.Text[at.End:e.End], unicode.IsSpace)
	start := e.End - len(rest)
	if rest == "" || strings.HasPrefix(rest, ";") {
		rest, start = "", at.End
	}
	argument := Argument{source.Span{File: e.File, Start: start, End: start + len(strings.TrimSpace(rest))}, r}
	switch command := found[0]; {
	case rest != "" && command.Usage == "":
		return source.Errorf(argument.Span, ",%s takes nothing after it", command.Name)
	case rest == "" && command.Usage != "" && !strings.HasSuffix(command.Usage, "]"):
		return source.Errorf(at, ",%s needs something after it", command.Name).WithHint("write %s", command.synopsis())
	default:
		return command.Run(r.session, argument, Output{r.out, r.width(), r.Color, r.screen})
	}
}

func (r *REPL) unknownCommand(at source.Span, name string, alike []Command) error {
	if len(alike) > 0 {
		return source.Errorf(at, ",%s could be %s", name, strings.Join(commandNames(alike), " or "))
	}
	all := commandNames(r.commands())
	problem := source.Errorf(at, "there is no command ,%s", name)
	problem.Details = []string{"the commands are " + strings.Join(all, " ")}
	problem.Hint = hint.Spelling(","+name, all)
	return problem
}

// commandMeantBy advises a person who has typed a command as other programs spell it.
func (r *REPL) commandMeantBy(typed string) string {
	word := strings.Trim(typed, "():")
	if _, defined := r.definedAt(word); defined || r.Terminal == nil {
		return ""
	}
	switch word {
	case "help", "?":
		return "for help, type ,help with its comma"
	case "quit", "exit":
		return "to leave, type ,quit with its comma, or press Ctrl-D"
	}
	return ""
}

func commandNames(commands []Command) (names []string) {
	for _, command := range commands {
		names = append(names, ","+command.Name)
	}
	return names
}

func (r *REPL) time(session *engine.Session, argument Argument, out Output) error {
	forms, err := argument.Forms(session)
	if err != nil {
		return err
	}
	var elapsed time.Duration
	var steps int64
	for _, form := range forms {
		node, err := session.Expand(session.Scope(), form)
		if err != nil {
			return err
		}
		start, stepsBefore := time.Now(), session.Context().Steps()
		result, err := session.RunNode(node)
		elapsed, steps = elapsed+time.Since(start), steps+session.Context().Steps()-stepsBefore
		if err == nil {
			err = r.show(result)
		}
		if err != nil {
			return err
		}
	}
	summary := fmt.Sprintf("; %.2f ms, %s", elapsed.Seconds()*1000, english.Count(steps, "step"))
	_, err = fmt.Fprintln(out, r.styled(term.Faint, summary))
	return err
}
