package trace

// bounds are the size of a tree: its calls, the calls directly inside one, and its levels.
type bounds struct{ calls, width, depth int }

// A pruner keeps a growing tree within bounds. It gives up the deepest level
// first, since the top of a tree is what shows how the work is divided.
type pruner struct {
	bounds
	top    *Call
	size   int
	turns  int  // of loops, in all the tables
	isFull bool // it has met a bound other than a depth that can be raised
}

// minDepth leaves the expression, its calls and theirs.
const minDepth, maxDepth = 2, 100

func newPruner(top *Call, options Options) pruner {
	p := pruner{top: top, bounds: bounds{calls: 200, width: 40, depth: 24}}
	if options.Large || options.All || options.Depth > 0 {
		p.bounds = bounds{calls: 5000, width: 200, depth: maxDepth}
	}
	if options.Depth > 0 && options.Depth < p.depth {
		p.depth = options.Depth + 1
	}
	return p
}

func (p *pruner) hasRoomIn(parent *Call) bool {
	p.isFull = p.isFull || parent.depth >= maxDepth || parent.depth < p.depth && len(parent.Calls) >= p.width
	return parent.depth < p.depth && len(parent.Calls) < p.width
}

// added counts a new call, and makes room if the tree is full.
func (p *pruner) added() {
	for p.size++; p.size > p.calls && p.depth > minDepth; {
		p.depth, p.isFull = p.depth-1, true
		p.cutBelow(p.top, p.depth)
	}
}

func (p *pruner) cutBelow(c *Call, depth int) {
	for _, inner := range c.Calls {
		if c.depth < depth {
			p.cutBelow(inner, depth)
			continue
		}
		inner.each(func(gone *Call) {
			gone.cut = true
			c.Omitted, c.FoldedTurns = c.Omitted+gone.Folded+gone.Omitted, c.FoldedTurns+gone.Skipped
			switch {
			case gone.IsTurn:
				c.FoldedTurns++
			case !gone.IsLoop:
				c.Omitted++
				p.size--
			}
		})
	}
	if c.depth >= depth {
		c.Calls = nil
	}
}

// nearest gives c, or if it has been cut, the call that counts it.
func (c *Call) nearest() *Call {
	for c.cut {
		c = c.parent
	}
	return c
}
