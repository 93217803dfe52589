package main

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// A progressBar is one line on a terminal. The usual library for it brings in
// net/http, whose set-up would slow the start of every command.
type progressBar struct {
	terminal io.Writer
	total    int
	wanted   bool
	drawn    time.Time
	length   int
}

func newProgressBar(terminal io.Writer, total int, wanted bool) *progressBar {
	return &progressBar{terminal: terminal, total: total, wanted: wanted && total > 1}
}

func (b *progressBar) show(done int) {
	const width, pause = 20, 80 * time.Millisecond
	if !b.wanted || time.Since(b.drawn) < pause {
		return
	}
	line := fmt.Sprintf("marking [%-*s] %d/%d", width, strings.Repeat("#", width*done/b.total), done, b.total)
	b.drawn, b.length = time.Now(), len(line)
	fmt.Fprint(b.terminal, "\r", line)
}

func (b *progressBar) clear() {
	if b.length > 0 {
		fmt.Fprint(b.terminal, "\r", strings.Repeat(" ", b.length), "\r")
	}
}
