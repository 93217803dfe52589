//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A console is shido on a pseudo-terminal.
type console struct {
	t       *testing.T
	command *exec.Cmd
	pty     *os.File
	output  chan string
	unread  string
}

// A consoleSetup says how to start shido. The history is the test's own unless env says otherwise.
type consoleSetup struct {
	args, env []string
	size      *pty.Winsize
}

const (
	// awaitsKeys is what the REPL sends as it starts to read: the request to mark pastes.
	awaitsKeys = "\x1b[?2004h"
	patience   = 60 * time.Second

	up, left, deleteKey = "\x1b[A", "\x1b[D", "\x1b[3~"
	ctrlC, ctrlD, ctrlR = "\x03", "\x04", "\x12"
)

func bracketed(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

func startConsole(t *testing.T, setup consoleSetup) *console {
	t.Helper()
	c := &console{t: t, command: exec.CommandContext(t.Context(), "shido", setup.args...), output: make(chan string, 1<<16)}
	c.command.Dir = t.TempDir()
	c.command.Env = []string{"TERM=xterm", "NO_COLOR=1", "XDG_STATE_HOME=" + filepath.Join(c.command.Dir, "state")}
	c.command.Env = append(c.command.Env, setup.env...)
	if setup.size == nil {
		setup.size = &pty.Winsize{Rows: 24, Cols: 80}
	}
	var err error
	if c.pty, err = pty.StartWithSize(c.command, setup.size); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.command.Wait(); c.pty.Close() })
	go func() {
		defer close(c.output)
		for buffer := make([]byte, 1<<16); ; {
			size, err := c.pty.Read(buffer)
			if c.output <- string(buffer[:size]); err != nil {
				return
			}
		}
	}()
	return c
}

// openConsole starts shido and waits for its prompt.
func openConsole(t *testing.T, setup consoleSetup) *console {
	t.Helper()
	c := startConsole(t, setup)
	c.await(awaitsKeys)
	return c
}

func (c *console) press(keys string) {
	c.t.Helper()
	if _, err := c.pty.WriteString(keys); err != nil {
		c.t.Fatal(err)
	}
}

// await gives the output up to the next occurrence of a text.
func (c *console) await(text string) string {
	c.t.Helper()
	timeout := time.After(patience)
	for {
		if before, after, found := strings.Cut(c.unread, text); found {
			c.unread = after
			return before
		}
		select {
		case more, open := <-c.output:
			if c.unread += more; !open {
				c.t.Fatalf("shido ended before it wrote %q; it wrote %q", text, c.unread)
			}
		case <-timeout:
			c.t.Fatalf("shido did not write %q; it wrote %q", text, c.unread)
		}
	}
}

var escapeSequence = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// send presses keys, and gives the lines that are left on the screen when keys are next awaited.
func (c *console) send(keys string) string {
	c.t.Helper()
	c.press(keys)
	lines := strings.Split(c.await(awaitsKeys), "\r\n")
	for i, line := range lines {
		if erased := strings.LastIndex(line, "\x1b[2K"); erased >= 0 {
			line = line[erased:]
		}
		lines[i] = escapeSequence.ReplaceAllString(line[strings.LastIndex(line, "\r")+1:], "")
	}
	return strings.Join(lines, "\n")
}

func (c *console) expect(keys, screen string) {
	c.t.Helper()
	if got := c.send(keys); got != screen {
		c.t.Fatalf("after %q the screen has\n%q, want\n%q", keys, got, screen)
	}
}

func (c *console) expectPart(keys, part string) {
	c.t.Helper()
	if got := c.send(keys); !strings.Contains(got, part) {
		c.t.Fatalf("after %q the screen has\n%q, without\n%q", keys, got, part)
	}
}

func (c *console) expectExit(keys string, status int) {
	c.t.Helper()
	c.press(keys)
	timer := time.AfterFunc(patience, func() { _ = c.command.Process.Kill() })
	defer timer.Stop()
	if _ = c.command.Wait(); c.command.ProcessState.ExitCode() != status {
		c.t.Fatalf("shido ended with %v, want status %d", c.command.ProcessState, status)
	}
}
