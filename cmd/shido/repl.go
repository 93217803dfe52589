package main

import "github.com/shido-scheme/shido/internal/engine"

// repl runs the files and expressions, and then what standard input holds.
func (a *app) repl(session *engine.Session, paths, expressions []string) error {
	ctx, stop := a.interruptible()
	defer stop()
	return a.run(ctx, session, append(paths, "-"), expressions)
}
