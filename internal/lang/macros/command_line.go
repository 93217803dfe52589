package macros

import (
	"path/filepath"
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

var commandLineMacros = []expand.Macro{{
	Name:    "command-line",
	Usage:   "(command-line [#:program name] [#:argv arguments] #:once-each [flags parameter ... help body ...] ... #:args parameters body ...)",
	Help:    "Handles the program's flags, by #:once-each, #:once-any, #:multi and #:final. With no clause, lists the command's name and arguments.",
	Example: `(command-line #:argv '("-v" "a") #:once-each ["-v" "say more" (void)] #:args (file) file) => "a"`,
	Expand:  expandCommandLine, Alone: true,
}}

// expandCommandLine writes a call of parse-command-line. With no clause the name is R7RS's procedure.
func expandCommandLine(u *expand.Use) (*syntax.Node, error) {
	if u.Form.IsIdentifier() {
		return u.Build("(let ([command-line (lambda () (%command-line))]) command-line)"), nil
	} else if len(u.Args) == 0 {
		return call(u, "%command-line"), nil
	}
	program, argv := u.Literal(value.ImmutableString(filepath.Base(u.Form.Span.File.Name))), call(u, "current-command-line-arguments")
	finish := syntax.Nodes{u.Build("(lambda (results) (void))"), call(u, "list")}
	var table syntax.Nodes
	for rest := u.Args; len(rest) > 0; {
		head, name := rest[0], keyword(rest[0])
		length := slices.IndexFunc(rest[1:], (*syntax.Node).IsKeyword)
		if length < 0 {
			length = len(rest) - 1
		}
		parts := syntax.Nodes(rest[1 : 1+length])
		rest = rest[1+length:]
		var err error
		switch {
		case name == "program" && length == 1:
			program = parts[0]
		case name == "argv" && length == 1:
			argv = parts[0]
		case name == "args" && length >= 2:
			finish, err = finishWithArguments(u, parts[0], parts[1:])
		case name == "handlers" && length >= 2:
			finish = parts
		case name == "usage-help", name == "help-labels", name == "ps":
			table = append(table, u.Build("(list $1 $2 ...)", quotedName(u, name), parts))
		case name == "once-each", name == "once-any", name == "multi", name == "final":
			lines := make(syntax.Nodes, length)
			for i := 0; i < length && err == nil; i++ {
				lines[i], err = flagLine(u, parts[i])
			}
			table = append(table, call(u, "list", append(syntax.Nodes{quotedName(u, name)}, lines...)...))
		default:
			err = u.Expected(head, "a keyword such as #:program, #:once-each or #:args, with its parts")
		}
		if err != nil {
			return nil, err
		}
	}
	return u.Build("(parse-command-line $1 $2 (list $3 ...) $4 ...)", program, argv, table, finish), nil
}

// flagLine turns [flags parameter ... help body ...] or [flags => handler help] into a line of the table.
func flagLine(u *expand.Use, clause *syntax.Node) (*syntax.Node, error) {
	const shape = `flags, any parameters, a help text and a body, as in [("-v" "--verbose") "say more" (verbose! #t)]`
	if !clause.IsList() || len(clause.Items) < 3 {
		return nil, u.Expected(clause, shape)
	}
	flags, parts := itemsOrSelf(clause.Items[0]), syntax.Nodes(clause.Items[1:])
	for _, flag := range flags {
		if !flag.IsString() {
			return nil, u.Expected(flag, `a flag in quotes, such as "-v"`)
		}
	}
	if len(parts) == 3 && u.Is(parts[0], "=>") {
		return u.Build("(list (list $1 ...) $2 $3)", flags, parts[1], parts[2]), nil
	}
	help := slices.IndexFunc(parts, func(part *syntax.Node) bool { return !part.IsIdentifier() })
	if help < 0 || help == len(parts)-1 {
		return nil, u.Expected(clause, shape)
	}
	return u.Build("(list (list $1 ...) (lambda (flag $2 ...) $3 ...) (list (list $4 ...) $5 ...))",
		flags, parts[:help], parts[help+1:], itemsOrSelf(parts[help]), spellings(u, parts[:help])), nil
}

// finishWithArguments gives the procedure for #:args, and the names of its parameters.
func finishWithArguments(u *expand.Use, parameters *syntax.Node, body syntax.Nodes) (syntax.Nodes, error) {
	listed, rest := syntax.Nodes(parameters.Items), parameters.Tail
	if parameters.Kind != syntax.List {
		listed, rest = nil, parameters
	}
	var names syntax.Nodes
	for _, parameter := range listed {
		names = append(names, parameter.InnermostHead())
	}
	all := u.List(append(syntax.Nodes{u.Fresh("results")}, listed...)...)
	if all.Tail = rest; rest != nil {
		names = append(names, rest)
	}
	if err := checkNames(u, names); err != nil {
		return nil, err
	}
	return syntax.Nodes{u.Build("(lambda $1 $2 ...)", all, body), call(u, "list", spellings(u, names)...)}, nil
}

func itemsOrSelf(node *syntax.Node) syntax.Nodes {
	if node.IsList() {
		return node.Items
	}
	return syntax.Nodes{node}
}

func spellings(u *expand.Use, names syntax.Nodes) (texts syntax.Nodes) {
	for _, name := range names {
		texts = append(texts, u.Literal(value.ImmutableString(name.Name())))
	}
	return texts
}
