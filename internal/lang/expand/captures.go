package expand

import (
	"slices"

	"github.com/shido-scheme/shido/internal/lang/core"
)

// Closures are flat, so a variable is copied into each procedure between its
// binding and its use. Deep nesting times many variables makes a small text
// costly to compile, and the compiler has no meter, so the expander charges for it.
const (
	captureCost = nodeCost
	freeDepth   = 8 // of procedures; what fits in it is covered by the cost of the nodes
)

// captures counts those copies. Procedures are numbered in the order of the text.
type captures struct {
	procedures int
	open       []int
	paidUpTo   map[*core.Var]int // the last procedure that is known to have the variable
}

func (c *captures) openProcedure() {
	c.procedures++
	c.open = append(c.open, c.procedures)
}

func (c *captures) closeProcedure() { c.open = c.open[:len(c.open)-1] }

// noteBinding records that no procedure opened so far captures the variable.
func (c *captures) noteBinding(variable *core.Var) {
	if len(c.open) > freeDepth {
		put(&c.paidUpTo, variable, c.procedures)
	}
}

// chargeCapture charges for the open procedures that do not have the variable yet.
func (x *expansion) chargeCapture(variable *core.Var) error {
	if len(x.open) <= freeDepth {
		return nil
	}
	paid, _ := slices.BinarySearch(x.open, x.paidUpTo[variable]+1)
	put(&x.paidUpTo, variable, x.procedures)
	return x.charge(captureCost * (len(x.open) - paid))
}
