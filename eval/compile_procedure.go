package eval

import "github.com/shido-scheme/shido/internal/data/value"

// maxQuickEntries bounds the argument counts of one clause that get an opEntry.
// Other counts still work, through arrange.
const maxQuickEntries = 4

func newCompiler(code *Code, t *procedure, progress *progress) *compiler {
	p := &prototype{name: t.name, node: t.node}
	code.prototypes = append(code.prototypes, p)
	return &compiler{progress: progress, code: code, prototype: p, scope: &t.scope, library: t.node.Place().Span.InLibrary()}
}

func compileTopLevel(code *Code, t *procedure, progress *progress) {
	c := newCompiler(code, t, progress)
	c.clause = &clause{prototype: c.prototype, body: 1}
	c.prototype.clauses = []*clause{c.clause}
	c.free, c.frameSize = argumentRegister, argumentRegister
	c.emit(instruction{op: opEntry})
	c.expression(t.clauses[0].body, returned)
	c.finish()
}

// closure compiles a procedure, and emits the making of its closure.
func (c *compiler) closure(t *procedure, to destination) {
	index := len(c.code.prototypes)
	inner := newCompiler(c.code, t, c.progress)
	inner.procedure(t)

	p := inner.prototype
	var captures []register
	for _, v := range t.free {
		place, boxed := c.scope.locate(v)
		captures, p.vars, p.boxed = append(captures, place), append(p.vars, v.name), append(p.boxed, boxed)
		p.hasState = p.hasState || v.assigned
	}
	r := c.registerFor(to)
	if len(p.vars) == 0 {
		c.emit(instruction{op: opConstant, a: r})
		c.refer(reference{kind: toClosure, prototype: index})
	} else {
		c.noteAllocation(t.node)
		site := c.siteOf(t.node)
		site.captures = captures
		c.emit(instruction{op: opClosure, a: r, site: site})
		c.refer(reference{kind: toFunction, prototype: index})
	}
	c.deliver(r, to)
}

func (c *compiler) procedure(t *procedure) {
	for _, written := range t.clauses {
		c.clause = &clause{prototype: c.prototype, lambda: written.lambda, arity: written.lambda.Arity()}
		c.layOutParameters(written.parameters)
		c.entries()
		c.prototype.clauses = append(c.prototype.clauses, c.clause)
		c.body(written)
	}
	if c.here() == 0 {
		c.emit(instruction{op: opEntry, b: -1})
	}
	c.finish()
}

// layOutParameters gives the positional parameters the first registers, the
// keyword ones the next, and the rest parameter the last, as arrange does.
func (c *compiler) layOutParameters(parameters []*variable) {
	lambda := c.clause.lambda
	c.free = argumentRegister
	c.frameSize = max(c.frameSize, c.free)
	for _, keywords := range []bool{false, true} {
		for i, param := range lambda.Params {
			if param.IsKeyword() == keywords {
				parameters[i].register = c.temporary()
			}
		}
	}
	if lambda.Rest != nil {
		parameters[len(lambda.Params)].register = c.temporary()
	}
	for _, v := range parameters {
		c.clause.parameters = append(c.clause.parameters, v.register)
		c.clause.boxed = append(c.clause.boxed, v.boxed())
	}
}

// entries emits an opEntry for each common count of arguments, followed by code
// that fills in the parameters left out. So the loop can call a procedure with
// optional parameters or several clauses as quickly as any other.
func (c *compiler) entries() {
	c.start, c.unchecked = &label{}, 0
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
		if c.clause.lambda.Rest != nil {
			c.constant(value.Null, c.clause.parameters[len(c.clause.lambda.Params)])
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

func (c *compiler) body(t procedureClause) {
	for i, v := range t.parameters {
		if i < len(t.defaults) && t.defaults[i] != nil {
			var given label
			c.emitJump(instruction{op: opIfEqConstant, b: v.register, k: value.Absent}, &given)
			c.expression(t.defaults[i], v.register)
			c.place(&given)
		}
		c.bind(v, v.register)
	}
	c.expression(t.body, returned)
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
	findShortcuts(instructions)
}
