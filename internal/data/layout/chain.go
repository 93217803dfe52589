package layout

import "slices"

// A chain of calls such as (* 5 (* 4 (* 3 ...))) runs on like prose, where a staircase would leave the page.
const shortestChain, longestInChain = 4, 12

func last(n *Node) *Node { return n.Items[len(n.Items)-1] }

func (b *breaker) startsChain(n *Node) bool {
	for range shortestChain {
		if !b.isLink(n) {
			return false
		}
		n = last(n)
	}
	return true
}

// isLink reports whether a call has only short items before the next call.
func (b *breaker) isLink(n *Node) bool {
	return n.IsCall && len(n.Items) >= 3 && b.flat[last(n).Start] == '(' &&
		!slices.ContainsFunc(n.Items[:len(n.Items)-1], func(item *Node) bool { return item.End-item.Start > longestInChain })
}

func (b *breaker) placeChain(n *Node, closing, depth int) {
	indent, length := min(b.column, b.Columns/2)+2, 0
	for ; b.isLink(n); length++ {
		n = last(n)
		b.advance(n.Start - 1)
		next, after := n, closing+length+1
		if b.isLink(n) {
			next, after = &Node{Start: n.Start, End: last(n).Start}, 1
		}
		if !b.fits(next, b.column+1, after) {
			b.newLine(n.Start, indent)
		}
	}
	b.place(n, closing+length, depth+1)
	for i := range length {
		if b.column >= b.Columns && i > 0 {
			b.newLine(b.at, indent)
		}
		b.advance(b.at + 1)
	}
}
