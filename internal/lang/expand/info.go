package expand

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// Info is what a macro knows about a name, such as the description of a struct.
// It must never change.
type Info interface {
	// Exports gives the identifiers that struct-out provides beside the name
	// itself, made with Anchor.
	Exports() []*syntax.Node
}

// An attachment carries an Info inside a form.
type attachment struct {
	value.Header
	info Info
}

func (*attachment) TypeName() string    { return "syntax-info" }
func (*attachment) Weigh(*value.Census) {}

// Attach makes a definition that attaches info to name. Put it after the name's
// own definition, if there is one, in the same begin. The info follows the name
// through provide and require.
func (u *Use) Attach(name *syntax.Node, info Info) *syntax.Node {
	return u.List(u.Name("%attach"), name, u.Literal(value.Of(&attachment{info: info})))
}

// Info gives what is attached to an identifier's binding, or nil.
func (u *Use) Info(name *syntax.Node) Info {
	if !name.IsIdentifier() {
		return nil
	}
	means := u.x.resolve(name)
	if means.info != nil {
		u.x.mention(name, Reads, means.binding)
	}
	return means.info
}

// Anchor makes an identifier that means, wherever it is used, what name means
// here, counting the definitions that this use makes. Keep only anchored
// identifiers in an Info.
func (u *Use) Anchor(name *syntax.Node) *syntax.Node {
	anchored := *name
	anchored.Mark = &mark{macro: u.macro.Name, home: u.x.here(), parent: name.Mark, anchors: true, phase: u.x.phase, from: u.mark.from}
	return &anchored
}

func (b *block) attach(u *Use) error {
	name := u.Args[0]
	carried, _ := value.As[*attachment](u.Args[1].Value)
	if b.isLocal {
		if bound := b.inFrame(name); bound != nil {
			bound.info = carried.info
			return nil
		}
	} else if bound, found := b.scope.names[name.Identity()]; found && bound.origin == defined {
		bound.info = carried.info
		b.scope.names[name.Identity()] = bound
		return nil
	}
	complain := func(u *Use) (*syntax.Node, error) {
		problem := u.Errorf(u.Form, "%s names a type, so it is not a value and can't be called", show(name))
		if maker := u.NameLike(name, "make-"+name.Name()); u.Form.Head() != nil && u.Meaning(maker).Provenance != Nowhere {
			problem = problem.WithHint("to make one, call %s", maker.Name()).WithFix(u.Form.Head().Span.Before("make-"))
		}
		return nil, problem
	}
	typeName := &transformer{Macro: &Macro{Name: name.Name(), Expand: complain, Alone: true}}
	return b.defineSyntax(name, binding{syntax: typeName, info: carried.info})
}
