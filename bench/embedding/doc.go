// Package embedding measures shido's Go API beside three other embedded
// languages. It is a module of its own, so that users of shido don't get them.
//
//	go test -bench .
package embedding
