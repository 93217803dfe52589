// Package parity tests that shido gives Racket's results.
//
// Most of its tests need Racket 8.7, so they run only when asked for:
//
//	SHIDO_RACKET=1 go test ./internal/dev/parity
//
// SHIDO_SEED=N chooses other generated expressions and programs.
package parity
