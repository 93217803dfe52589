package eval

import "github.com/shido-scheme/shido/internal/lang/core"

// receiverOf gives the lambda of (call/cc (lambda (k) body)), or nil if the
// call has another shape.
func receiverOf(call *core.Call) *core.Lambda {
	if len(call.Args) != 1 {
		return nil
	}
	lambda, ok := call.Args[0].(*core.Lambda)
	if !ok || lambda.Rest != nil || len(lambda.Params) != 1 || lambda.Params[0].IsKeyword() || lambda.Params[0].Default != nil {
		return nil
	}
	return lambda
}

// capture compiles (call/cc (lambda (k) body)) like a let that binds k, so it
// makes no closure and no call.
func (c *compiler) capture(n *core.Call, to destination) {
	lambda := receiverOf(n)
	// If call/cc is redefined, the lambda is compiled after all, and the other procedures must keep their places.
	c.code.prototypes = append(c.code.prototypes, &prototype{node: lambda, instructions: []instruction{{op: opEntry, b: -1}}})
	body := func(to destination) {
		c.bind(lambda.Params[0].Var, c.temporary())
		c.expression(lambda.Body, to)
	}
	if to == returned {
		c.emit(instruction{op: opTailCapture, a: c.free, site: c.siteOf(n)})
		body(to)
		return
	}
	var thrown, end label
	result := c.registerFor(to)
	site := c.siteOf(n)
	site.takesOne = c.takesOne(to)
	c.emit(instruction{op: opCapture, a: c.free, c: result, site: site})
	c.emitJump(instruction{op: opJump}, &thrown)
	c.unreachable = false
	if body(to); to == received {
		c.jump(&end)
	}
	c.place(&thrown)
	c.deliver(result, to)
	c.place(&end)
}
