package syntax

import "strings"

// InnermostHead gives f for f, (f x) and ((f x) y).
func (n *Node) InnermostHead() *Node {
	for n.Kind == List && len(n.Items) > 0 {
		n = n.Items[0]
	}
	return n
}

// IsDefine reports whether n looks like a define, whatever that name is bound to.
func (n *Node) IsDefine() bool {
	return n.Kind == List && len(n.Items) > 2 && n.Items[0].Name() == "define"
}

// Defines gives the identifier that a form which looks like a define defines, or nil.
func (n *Node) Defines() *Node {
	if !n.IsDefine() {
		return nil
	}
	if name := n.Items[1].InnermostHead(); name.IsIdentifier() {
		return name
	}
	return nil
}

// DefinedName gives the spelling of n.Defines(), or "".
func (n *Node) DefinedName() string {
	if name := n.Defines(); name != nil {
		return name.Name()
	}
	return ""
}

// QuoteMark gives the mark that a form such as (quote x) was written with, or "".
func (n *Node) QuoteMark() string {
	text := n.Span.Text()
	if !n.IsList() || len(n.Items) != 2 || text != "" && strings.ContainsAny(text[:1], "([{") {
		return ""
	}
	switch n.Items[0].Name() {
	case "quote":
		return "'"
	case "quasiquote":
		return "`"
	case "unquote":
		return ","
	case "unquote-splicing":
		return ",@"
	}
	return ""
}
