package expand

import (
	"strconv"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

var (
	syntaxType     = &native.Type{Contract: "syntax?", Noun: "a syntax object", Test: value.IsA[*object]}
	identifierType = &native.Type{Contract: "identifier?", Noun: "an identifier", Test: func(v value.Value) bool {
		held, isSyntax := value.As[*object](v)
		return isSyntax && held.node.IsIdentifier()
	}}
	contextType = &native.Type{Contract: "(or/c syntax? #f)", Noun: "a syntax object or #f", Test: func(v value.Value) bool {
		return v == value.False || value.IsA[*object](v)
	}}
)

// Primitives declares the procedures on syntax objects. The rest of the family is in prelude/syntax.scm.
func Primitives() native.Family {
	return native.Family{Title: syntaxTitle, Primitives: syntaxPrimitives, Effects: native.Pure}
}

var syntaxPrimitives = []native.Primitive{
	{
		Signature: "(syntax? v)",
		Help:      "Whether v is a syntax object: a piece of a program, which knows where it was written.",
		Example:   "(syntax? #'(+ 1 2)) => #t",
		Fn:        hasType(syntaxType),
	},
	{
		Signature: "(identifier? v)",
		Help:      "Whether v is a syntax object that holds a name.",
		Example:   "(identifier? #'x) => #t",
		Fn:        hasType(identifierType),
	},
	{
		Signature: "(syntax-e stx)", Types: native.Types{syntaxType},
		Help:    "What a syntax object holds. The parts of that are still syntax objects.",
		Example: "(map syntax-e (syntax-e #'(a 1))) => (a 1)",
		Fn:      onOccasion(func(o *occasion, args native.Args) (value.Value, error) { return o.unwrap(objectIn(args[0])) }),
	},
	{
		Signature: "(syntax->datum stx)", Types: native.Types{syntaxType},
		Help:    "A syntax object as plain data.",
		Example: "(syntax->datum #'(a (b))) => (a (b))",
		Fn:      onOccasion(func(o *occasion, args native.Args) (value.Value, error) { return o.datumOf(objectIn(args[0]).node) }),
	},
	{
		Signature: "(datum->syntax context v [place] [properties])", Types: native.Types{contextType},
		Help:    "Data as a syntax object, whose names mean what they would have meant where context was written.",
		Example: "(bound-identifier=? (datum->syntax #'here 'x) #'x) => #t",
		Fn:      onOccasion(datumToSyntax),
	},
	{
		Signature: "(free-identifier=? a b)", Types: native.Types{identifierType, identifierType},
		Help:    "Whether two identifiers mean the same variable or form.",
		Example: "(free-identifier=? #'car #'cdr) => #f",
		Fn: onOccasion(func(o *occasion, args native.Args) (value.Value, error) {
			return value.Bool(o.meaningOf(args[0]).same(o.meaningOf(args[1]).binding)), nil
		}),
	},
	{
		Signature: "(bound-identifier=? a b)", Types: native.Types{identifierType, identifierType},
		Help:    "Whether binding one identifier would bind the other.",
		Example: "(bound-identifier=? #'x #'x) => #t",
		Fn: onOccasion(func(o *occasion, args native.Args) (value.Value, error) {
			return value.Bool(o.adoptName(objectIn(args[0])).Identity() == o.adoptName(objectIn(args[1])).Identity()), nil
		}),
	},
	{
		Signature: "(identifier-binding id)", Types: native.Types{identifierType},
		Help:    "The symbol lexical for a local name, a list for a module's or the library's, and otherwise #f.",
		Example: "(identifier-binding #'nowhere) => #f",
		Fn:      onOccasion(identifierBinding),
	},
	{
		Signature: "(%temporary name)", Types: native.Types{native.String}, Effects: native.Mutation,
		Help: "An identifier that differs from every other.",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			o, l := occasionOf(c), native.State[listener](c)
			l.temporaries++
			own, name := *o.filler(o.env).mark, args[0].Text()+strconv.Itoa(l.temporaries)
			return o.object(&syntax.Node{Span: o.Form.Span, Value: value.Intern(name).Value(), Mark: &own}), c.Allocate(int64(256 + len(name)))
		},
	},
	{
		Signature: "(raise-syntax-error name message [form] [part])", Types: native.Types{native.Any, native.String}, Prints: true,
		Help:    "Raises an exn:fail:syntax, which points at the part or else the form. With #f for a name, the form gives it.",
		Example: `(with-handlers ([exn:fail:syntax? exn-message]) (raise-syntax-error 'calc "bad form")) => "calc: bad form"`,
		Fn:      onOccasion(raiseSyntaxError),
	},
	{
		Signature: "(syntax-local-introduce stx)", Types: native.Types{syntaxType},
		Help:    "Makes names that the running macro brought in seem its user's, and the other way round.",
		Example: "(let-syntax ([with-it (lambda (stx) #`(let ([#,(syntax-local-introduce #'it) 1]) #,@(cdr (syntax-e stx))))]) (with-it it)) => 1",
		Fn: onOccasion(func(o *occasion, args native.Args) (value.Value, error) {
			node, err := o.introduce(objectIn(args[0]))
			return o.object(node), err
		}),
	},
	{
		Signature: "(%syntax-local-value id)", Types: native.Types{identifierType},
		Help: "A list of the value that define-syntax gave a name, or #f.",
		Fn:   onOccasion(syntaxLocalValue),
	},
	{
		Signature: "(%syntax-mention id meant)", Types: native.Types{identifierType, identifierType},
		Help: "Tells the tools that a name, which the macro's result leaves out, stands for what another does.",
		Fn: onOccasion(func(o *occasion, args native.Args) (value.Value, error) {
			o.x.mention(objectIn(args[0]).node, Reads, o.meaningOf(args[1]).binding)
			return value.Void, nil
		}),
	},
	{
		Signature: "(%syntax-quoted id)", Types: native.Types{identifierType},
		Help: "The quoted list of lists that a global is defined as, or #f.",
		Fn: onOccasion(func(o *occasion, args native.Args) (value.Value, error) {
			means := o.meaningOf(args[0])
			if means.quoted == nil {
				return value.False, nil
			}
			o.x.mention(objectIn(args[0]).node, Reads, means.binding)
			return o.object(means.quoted), nil
		}),
	},
	{
		Signature: "(syntax-transforming?)", Effects: native.World,
		Help:    "Whether a macro is being expanded.",
		Example: "(syntax-transforming?) => #f",
		Fn:      onOccasion(func(o *occasion, _ native.Args) (value.Value, error) { return value.Bool(o.isUse), nil }),
	},
	{
		Signature: "(make-rename-transformer id)", Types: native.Types{identifierType},
		Help:    "For define-syntax: makes the name a second one for id.",
		Example: "(let-syntax ([head (make-rename-transformer #'car)]) (head '(1 2))) => 1",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Of(&specialTransformer{target: objectIn(args[0]), procedure: value.False}), c.Allocate(48)
		},
	},
	{
		Signature: "(make-set!-transformer procedure)", Types: native.Types{native.Callable},
		Help:    "For define-syntax: makes a macro whose procedure is also given (set! name value).",
		Example: "(let-syntax ([x (make-set!-transformer (lambda (stx) #`'#,stx))]) (set! x 1)) => (set! x 1)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Of(&specialTransformer{procedure: args[0]}), c.Allocate(48)
		},
	},
	{
		Signature: "(%syntax-place stx)", Types: native.Types{syntaxType},
		Help: "A vector of the file, line, column, position and length of a syntax object.",
		Fn:   syntaxPlace,
	},
	{Signature: "(%syntax-match pattern subject defers-literals?)", Help: "A match, or #f.", Fn: onOccasion(syntaxMatch)},
	{Signature: "(%syntax-bind pattern subject)", Help: "A match, or an error.", Fn: onOccasion(syntaxBind)},
	{Signature: "(%syntax-literals match)", Help: "Each identifier that stands for a literal, paired with that.", Fn: onOccasion(syntaxLiterals)},
	{Signature: "(%syntax-fill template match ...)", Help: "The syntax that a template stands for.", Fn: onOccasion(syntaxFill)},
	{Signature: "(%bad-syntax subject)", Help: "Raises the error for syntax that fits no pattern.", Fn: onOccasion(badSyntax)},
	{
		Signature: "(%relocate stx place)", Types: native.Types{syntaxType, syntaxType},
		Help: "The same syntax, as if it stood at the place of another.",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			moved := *objectIn(args[0]).node
			if at := objectIn(args[1]).node.Span; at.InProgram() {
				moved.Span = at
			}
			return objectIn(args[0]).from.object(&moved), c.Allocate(rulePartSize)
		},
	},
}

func objectIn(v value.Value) *object { return value.Unwrap[object](v) }

func hasType(t *native.Type) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) { return value.Bool(t.Has(args[0])), nil }
}

// onOccasion makes a primitive of work that is charged to the expansion's fuel.
func onOccasion(work func(*occasion, native.Args) (value.Value, error)) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		o := occasionOf(c)
		fuel := o.x.fuel
		result, err := work(o, args)
		if spent := int64(fuel - o.x.fuel); err == nil && spent > 0 {
			c.Churn(spent * bytesPerUnit)
			err = c.Step(spent / unitsPerStep)
		}
		return result, err
	}
}

func (o *occasion) meaningOf(id value.Value) meaning { return o.x.resolve(o.adoptName(objectIn(id))) }

func datumToSyntax(o *occasion, args native.Args) (value.Value, error) {
	like := syntax.Node{Span: o.Form.Span}
	if args[0] == value.False {
		like.Mark = o.filler(environment{scope: o.x.library.scope}).mark
	} else {
		like.Mark = o.adoptName(objectIn(args[0])).Mark
	}
	if !o.isUse {
		like.Span = source.Span{} // as in Racket; what a macro makes must have a place for its errors
	} else if context, given := value.As[*object](args[0]); given && o.Form.Span.Contains(context.node.Span) {
		like.Span = context.node.Span
	}
	if at, given := value.As[*object](args.Or(2, value.False)); given && at.node.Span.InProgram() {
		like.Span = at.node.Span
	}
	node, err := o.syntaxOf(args[1], &like)
	return o.object(node), err
}

func identifierBinding(o *occasion, args native.Args) (value.Value, error) {
	name := objectIn(args[0]).node
	switch means := o.meaningOf(args[0]); {
	case means.local != nil:
		return value.Intern("lexical").Value(), nil
	case means.origin == free && !o.x.offers(means.scope, name.Name()), means.origin == defined && means.scope.interactive:
		return value.False, nil
	}
	return value.List(value.False, name.Value), nil
}

func syntaxLocalValue(o *occasion, args native.Args) (value.Value, error) {
	if o.stage == nil {
		return value.Void, fault.Violation("not currently expanding").By("syntax-local-value")
	}
	macro := o.meaningOf(args[0]).syntax
	if macro == nil || macro.procedure == nil || o.x.Options.OnlyLibraryCode && !macro.procedure.isLibrarys {
		return value.False, nil
	}
	o.x.mention(objectIn(args[0]).node, Reads, binding{syntax: macro})
	v, err := o.valueOf(macro.procedure)
	return value.List(v), err
}

func syntaxPlace(c *native.Context, args native.Args) (value.Value, error) {
	at := objectIn(args[0]).node.Span
	parts := []value.Value{value.False, value.False, value.False, value.False, value.False}
	if !at.InProgram() {
		return value.NewVector(parts), nil
	}
	line, column := at.Position()
	parts[0] = value.ImmutableString(at.File.Name)
	for i, n := range []int{line, column - 1, utf8.RuneCountInString(at.File.Text[:at.Start]) + 1, utf8.RuneCountInString(at.Text())} {
		parts[1+i] = value.Int(int64(n))
	}
	return value.NewVector(parts), c.Step(int64(at.End / 64))
}
