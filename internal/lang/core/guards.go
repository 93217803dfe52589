package core

import "strings"

// AsGuard gives the call if node is a guard, and otherwise nil. A guard is a call
// that a language adds to check one of its rules, such as that a question is true
// or false. It gives its last argument, and with none it fails. Views show only that argument.
func AsGuard(node Node) *Call {
	if call, isCall := node.(*Call); isCall {
		if name, isName := call.Procedure.(*GlobalRef); isName && name.Global.Space.IsLibrary() && strings.HasPrefix(name.Global.Name.String(), "%guard-") {
			return call
		}
	}
	return nil
}
