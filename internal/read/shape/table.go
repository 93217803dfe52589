package shape

import "strings"

// Of gives the shape of the lists that start with a name. The indents are DrRacket's defaults.
func Of(name string) Shape {
	switch name {
	case "define", "define-values":
		return Shape{Definition, LikeDefine}
	case "define-syntax", "define-syntax-rule", "struct", "define-struct", "define-record-type":
		return Shape{Opaque, LikeDefine}
	case "local":
		return Shape{Sequence, LikeDefine}
	case "match-define", "match-define-values", "pattern", "pdefine:", "struct:":
		return Shape{Call, LikeDefine}

	case "lambda", "λ":
		return Shape{Function, LikeLambda}
	case "let", "let*", "letrec", "let-values", "let*-values", "for", "do", "parameterize", "with-handlers":
		return Shape{Binder, LikeLambda}
	case "when", "unless":
		return Shape{Guarded, LikeLambda}
	case "case", "match":
		return Shape{Dispatch, LikeLambda}
	case "module+", "let/ec", "let/cc":
		return Shape{Sequence, LikeLambda}
	case "syntax-rules", "module":
		return Shape{Opaque, LikeLambda}
	case "big-bang", "cases", "type-case", "datum-case", "match*", "match-let", "match-let*", "match-letrec",
		"call-with-input-file", "call-with-input-file*", "call-with-output-file",
		"fluid-let", "let-struct", "let-syntax", "letrec-values", "letrec-syntax", "letrec-syntaxes+values",
		"parameterize*", "rec", "recur", "shared", "module*", "define-record", "for-all", "lambda/kw", "opt-lambda",
		"class", "class*", "interface", "mixin", "instantiate", "super-instantiate", "make-object", "send*",
		"syntax-case", "syntax-case*", "kernel-syntax-case", "syntax-id-rules", "syntax-parse", "syntax-parameterize",
		"syntax/loc", "quasisyntax/loc",
		"splicing-let", "splicing-let-values", "splicing-let-syntax", "splicing-let-syntaxes", "splicing-local",
		"splicing-letrec", "splicing-letrec-values", "splicing-letrec-syntax", "splicing-letrec-syntaxes",
		"splicing-letrec-syntaxes+values", "splicing-parameterize", "splicing-syntax-parameterize",
		"lambda:", "λ:", "plambda:", "opt-lambda:", "popt-lambda:", "do:", "let:", "let*:", "letrec:",
		"let-values:", "let*-values:", "letrec-values:", "let/cc:", "let/ec:":
		return Shape{Call, LikeLambda}

	case "for/fold", "for*/fold", "for/lists", "for*/lists", "for/fold:", "for*/fold:", "for/lists:", "for*/lists:":
		return Shape{Binder, LikeFold}

	case "begin":
		return Shape{Sequence, LikeBegin}
	case "cond", "case-lambda":
		return Shape{Clauses, LikeBegin}
	case "require":
		return Shape{Opaque, LikeBegin}
	case "delay", "match-lambda", "match-lambda*", "syntax-parser", "case-lambda:", "pcase-lambda:",
		"with-output-to-string", "with-output-to-bytes", "with-module-reading-parameterization",
		"unit", "compound-unit", "inherit", "override", "private", "public":
		return Shape{Call, LikeBegin}

	case "if":
		return Shape{Kind: Conditional}
	case "else":
		return Shape{Kind: Else}
	case "and", "or":
		return Shape{Kind: Connective}
	case "letrec*":
		return Shape{Kind: Binder}
	case "test-case":
		return Shape{Kind: Sequence}
	case "quote", "quasiquote", "provide", "import", "guard":
		return Shape{Kind: Opaque}

	case "car", "cdr", "cadr", "cddr", "caar", "cdar", "caddr", "cdddr", "cadddr", "first", "second", "third", "rest",
		"null?", "empty?", "pair?", "list?", "number?", "symbol?", "string?", "zero?", "even?", "odd?",
		"not", "length", "reverse", "add1", "sub1", "abs", "sqrt", "vector-length", "string-length":
		return Shape{Kind: TakesOne}
	case "cons", "eq?", "eqv?", "equal?", "set!", "list-ref", "vector-ref", "string-ref", "filter",
		"quotient", "remainder", "modulo", "expt", "=", "<", ">", "<=", ">=":
		return Shape{Kind: TakesTwo}
	case "+", "-", "*", "/", "append", "display", "displayln", "string-append", "vector-set!":
		return Shape{Kind: TakesSome}
	case "map", "apply", "for-each", "andmap", "ormap", "foldl", "foldr":
		return Shape{Kind: TakesSeveral}
	}
	return ofFamily(name)
}

// ofFamily knows a name by how it starts, which also serves a program's own macros.
func ofFamily(name string) Shape {
	switch {
	case strings.HasPrefix(name, "begin"):
		return Shape{Call, LikeBegin}
	case strings.HasPrefix(name, "def"):
		return Shape{Call, LikeDefine}
	case strings.HasPrefix(name, "with-"):
		return Shape{Call, LikeLambda}
	case name == "for*", strings.HasPrefix(name, "for/"), strings.HasPrefix(name, "for*/"):
		return Shape{Binder, LikeLambda}
	}
	return Shape{}
}
