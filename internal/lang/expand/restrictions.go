package expand

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// rules gives the language whose restrictions hold for a use of a core form.
// One that a library's macro wrote has none.
func (u *Use) rules() *language.Language {
	head := u.x.resolve(u.Form.Items[0])
	if head.at.Known() || head.scope.language.AllNames { // it was imported by name, or anything goes
		return language.Plain
	}
	for _, other := range u.x.library.parts.Languages {
		if slices.Contains(head.scope.imports, other.Library) {
			return other // requiring a whole language brings its forms
		}
	}
	return head.scope.language
}

// checkImported notes a standard name that, in Racket, the module lacks or can't use.
func (x *expansion) checkImported(name *syntax.Node, means meaning) error {
	scope := means.scope
	if scope.interactive || scope.language.AllNames || scope.incomplete || means.global.Space != core.Library {
		return nil
	}
	spelling := means.global.Name.String()
	takesLists, givesLists := false, false
	if scope.language.MutableLists && !(catalog.Set{scope.language.Library}).Exports(spelling) && !scope.imports.Exports("cons") {
		takesLists, givesLists = x.library.handlesLists(spelling)
	}
	isThere := means.origin != free || scope.lists(spelling)
	if isThere && !takesLists {
		return nil
	}
	problem := source.Errorf(name.Span, "%s is not in #lang %s", spelling, scope.language)
	switch library := catalog.Smallest(spelling); {
	case isThere:
		problem.Message = fmt.Sprintf("Racket's %s refuses the lists of #lang %s, which are mutable", spelling, scope.language)
		problem.Hint = ownVersion(spelling)
	case spelling == "set-car!" || spelling == "set-cdr!":
		problem.Message += ", whose pairs never change"
		problem.Hint = "use mcons, with " + strings.Replace(spelling, "-", "-m", 1)
	case library == "":
	case takesLists || givesLists:
		problem.Hint = ownVersion(spelling)
	default:
		problem.Hint = scope.howToRequire(library, spelling)
	}
	return x.tolerate(spelling, problem)
}

func (s *Scope) howToRequire(library, name string) string {
	if s.language.MutableLists {
		return "add (#%require (only " + library + " " + name + "))"
	}
	return "add (require " + library + ")"
}

// handlesLists reports, from its declaration, whether a standard procedure takes lists, and whether it gives one.
func (l *Library) handlesLists(name string) (takes, gives bool) {
	var usage, example string
	if primitive := l.Primitive(name); primitive != nil && !primitive.IsVariable() {
		usage, example = primitive.Signature, primitive.Example
		takes = slices.ContainsFunc(primitive.Types, func(t *native.Type) bool {
			return t != nil && (strings.HasPrefix(t.Contract, "(listof") || t.Contract == "list?")
		})
	} else if definition := l.Index.Find(name); definition != nil && !definition.IsMacro {
		usage, example = definition.Doc().Usage, definition.Doc().Example
	}
	if (catalog.Set{"compatibility/mlist"}).Exports(name) {
		return false, false
	}
	takes = takes || slices.ContainsFunc(strings.Fields(usage), func(word string) bool {
		return slices.Contains([]string{"lst", "lsts", "lists", "alist"}, strings.Trim(word, "()[]"))
	})
	return takes, strings.HasPrefix(example, "("+name+" ") && strings.Contains(example, " => (")
}

// ownVersion says how to do without one of Racket's procedures on lists.
func ownVersion(name string) string {
	switch name {
	case "first", "rest", "second", "third":
		return "write " + map[string]string{"first": "car", "rest": "cdr", "second": "cadr", "third": "caddr"}[name]
	case "filter":
		return "add (define (filter keep? l) (cond ((null? l) l) ((keep? (car l)) (cons (car l) (filter keep? (cdr l)))) (else (filter keep? (cdr l)))))"
	}
	return "define " + name + " yourself, since Racket's has another kind of list"
}

// checkBorrowing notes the use of one of the lesson's names where a student's own may be expected:
// in a module, and for the five functions, anywhere once a file has been loaded.
func (x *expansion) checkBorrowing(name *syntax.Node, lesson string, scope *Scope) error {
	isHomework := scope.homework != nil && scope.homework == name.Span.File
	if scope.isLate() && !isHomework && (!x.HasFile || isSampleGrid(lesson)) {
		return nil
	}
	problem := source.Errorf(name.Span, "%s is not defined in your file: it is shido's own, which Racket does not have", name.Name())
	own := map[string]source.Span{}
	for s := scope; s != nil; s = s.parent {
		for id, bound := range s.names {
			own[id.Name.String()] = bound.at
		}
	}
	return x.tolerate(name.Name(), problem.CausedBy(&BorrowedError{Name: name.Name(), Own: own}))
}

func isSampleGrid(lesson string) bool { return strings.HasPrefix(lesson, "sudoku") }

// checkOneArmedIf notes an if with no else in a language where Racket needs one.
func (x *expansion) checkOneArmedIf(u *Use) error {
	rules := u.rules()
	if rules.OneArmedIf {
		return nil
	}
	problem := u.Errorf(u.Form, "this if has no else branch, which #lang %s needs", rules)
	// Where the branch is a result, when would only hide that it is thrown away.
	if head := u.Args[1].Head(); head != nil && (strings.HasSuffix(head.Name(), "!") || slices.Contains([]string{"begin", "display", "displayln", "printf", "error"}, head.Name())) {
		problem = problem.WithHint("add one, or write (when %s ...)", show(u.Args[0]))
	}
	return x.tolerate("if", problem)
}

// checkRedefinition notes a second definition of a name.
func (x *expansion) checkRedefinition(name *syntax.Node, first source.Span) error {
	problem := source.Errorf(name.Span, "%s is defined twice, which Racket refuses", show(name))
	problem.Related = []source.Label{{Span: first, Text: "first defined here"}}
	return x.tolerate(fmt.Sprint("definition at ", name.Span.Start), problem)
}

// checkPlainParameter refuses a parameter with a default value or a keyword, where the language has none.
func (u *Use) checkPlainParameter(written *syntax.Node) error {
	if rules := u.rules(); rules.R5RSBinders {
		return u.Errorf(written, "a parameter in #lang %s is a plain name, with no default value or keyword", rules).
			WithHint("for arguments that may be left out, write a dot and a name that takes the rest")
	}
	return nil
}

// checkDefinitions notes a body's definition that needs an earlier one, where they are a letrec.
func (x *expansion) checkDefinitions(bindings []core.Binding) error {
	if problem := earlyUse(bindings, x.scope.language); problem != nil && !x.scope.imports.Exports("define") {
		return x.tolerate("early use", problem)
	}
	return nil
}

// earlyUse finds a value among bindings that uses one of their variables outside
// any procedure. R5RS works out all the values before any variable has one.
func earlyUse(bindings []core.Binding, rules *language.Language) (problem *source.Diagnostic) {
	if !rules.R5RSBinders {
		return nil
	}
	bound := map[*core.Var]bool{}
	for _, binding := range bindings {
		core.Walk(binding.Init, func(node core.Node) bool {
			switch n := node.(type) {
			case *core.Lambda, *core.CaseLambda:
				return false
			case *core.LocalRef:
				if problem == nil && bound[n.Var] && !n.Generated {
					problem = source.Errorf(n.Span, "%s has no value yet: #lang %s works out all these values before it names any", n.Var.Name, rules).
						WithHint("use let*, which names them one by one")
				}
			}
			return problem == nil
		})
		for _, variable := range binding.Vars {
			bound[variable] = true
		}
	}
	return problem
}
