package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// maxQuickEntries bounds the argument counts of one clause that get an opEntry.
// Other counts still work, through arrange.
const maxQuickEntries = 4

func newCompiler(code *Code, s *scopes, scope *procedureScope, node core.Node) *compiler {
	p := &prototype{node: node, vars: scope.free}
	code.prototypes = append(code.prototypes, p)
	return &compiler{scopes: s, code: code, prototype: p, scope: scope, library: node.Place().Span.InLibrary()}
}

func compileTopLevel(code *Code, s *scopes) {
	c := newCompiler(code, s, s.top, code.node)
	c.clause = &clause{prototype: c.prototype, body: 1}
	c.prototype.clauses = []*clause{c.clause}
	c.free, c.frameSize = argumentRegister, argumentRegister
	c.emit(instruction{op: opEntry})
	c.expression(code.node, returned)
	c.finish()
}

// closure compiles a lambda or case-lambda, and emits the making of its closure.
func (c *compiler) closure(node core.Node, defining *core.Global, to destination) {
	index := len(c.code.prototypes)
	inner := newCompiler(c.code, c.scopes, c.procedures[node], node)
	inner.defining = defining
	inner.procedure(node)

	p := inner.prototype
	var captures []register
	for _, name := range p.vars {
		place, boxed := c.locate(name)
		captures, p.boxed = append(captures, place), append(p.boxed, boxed)
	}
	r := c.registerFor(to)
	if len(p.vars) == 0 {
		c.emit(instruction{op: opConstant, a: r})
		c.refer(reference{kind: toClosure, prototype: index})
	} else {
		c.noteAllocation(node)
		site := c.siteOf(node)
		site.captures = captures
		c.emit(instruction{op: opClosure, a: r, site: site})
		c.refer(reference{kind: toFunction, prototype: index})
	}
	c.deliver(r, to)
}

func (c *compiler) procedure(node core.Node) {
	switch n := node.(type) {
	case *core.Lambda:
		c.prototype.name = n.Name
	case *core.CaseLambda:
		c.prototype.name = n.Name
	}
	for _, lambda := range clausesOf(node) {
		c.clause = &clause{prototype: c.prototype, lambda: lambda, arity: lambda.Arity()}
		c.layOutParameters()
		c.entries()
		c.prototype.clauses = append(c.prototype.clauses, c.clause)
		c.body()
	}
	if c.here() == 0 {
		c.emit(instruction{op: opEntry, b: -1})
	}
	c.finish()
}

// layOutParameters gives the positional parameters the first registers, the
// keyword ones the next, and the rest parameter the last, as arrange does.
func (c *compiler) layOutParameters() {
	lambda := c.clause.lambda
	c.free = argumentRegister
	c.frameSize = max(c.frameSize, c.free)
	for _, keywords := range []bool{false, true} {
		for _, param := range lambda.Params {
			if param.IsKeyword() == keywords {
				c.of(param.Var).register = c.temporary()
			}
		}
	}
	if lambda.Rest != nil {
		c.of(lambda.Rest).register = c.temporary()
	}
	for _, name := range core.Binds(lambda) {
		c.clause.parameters = append(c.clause.parameters, c.of(name).register)
		c.clause.boxed = append(c.clause.boxed, c.of(name).boxed())
	}
}

// entries emits an opEntry for each common count of arguments, followed by code
// that fills in the parameters left out. So the loop can call a procedure with
// optional parameters or several clauses as quickly as any other.
func (c *compiler) entries() {
	c.start = &label{}
	counts := c.quickCounts()
	if len(counts) == 0 && c.here() == 0 {
		c.emit(instruction{op: opEntry, b: -1})
	}
	for i, count := range counts {
		c.unreachable = false
		c.emit(instruction{op: opEntry, b: int32(count)})
		for missing := count; missing < len(c.clause.lambda.Params); missing++ {
			c.constant(value.Absent, argumentRegister+register(missing)*value.Size)
		}
		if rest := c.clause.lambda.Rest; rest != nil {
			c.constant(value.Null, c.of(rest).register)
		}
		if i < len(counts)-1 {
			c.jump(c.start)
		}
	}
	c.place(c.start)
	c.unreachable = false
	c.clause.body = c.here()
}

func (c *compiler) quickCounts() (counts []int) {
	arity := c.clause.arity
	for _, keyword := range arity.Keywords {
		if keyword.Required {
			return nil
		}
	}
	positional := len(c.clause.lambda.Params) - len(arity.Keywords)
	for count := arity.Min; count <= positional && len(counts) < maxQuickEntries; count++ {
		if firstAccepting(c.prototype.clauses, count) == nil {
			counts = append(counts, count)
		}
	}
	return counts
}

func (c *compiler) body() {
	lambda := c.clause.lambda
	for _, param := range lambda.Params {
		r := c.of(param.Var).register
		if param.Default != nil {
			var given label
			c.emitJump(instruction{op: opIfEqConstant, b: r, k: value.Absent}, &given)
			c.expression(param.Default, r)
			c.place(&given)
		}
		c.bind(param.Var, r)
	}
	if lambda.Rest != nil {
		c.bind(lambda.Rest, c.of(lambda.Rest).register)
	}
	c.expression(lambda.Body, returned)
}

// finish fills in what is known only once all the code is there.
func (c *compiler) finish() {
	// Every frame has room for the link and closure of a call that it did not plan.
	frameSize := c.frameSize + argumentRegister
	for _, clause := range c.prototype.clauses {
		clause.frameSize = frameSize
	}
	instructions, previous := c.prototype.instructions, 0
	for i := range instructions {
		if in := &instructions[i]; in.op == opEntry {
			in.a, in.flag = frameSize, c.library
			instructions[previous].c, previous = int32(i-previous)*instructionSize, i
		}
	}
	threadJumps(instructions)
}
