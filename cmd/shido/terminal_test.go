//go:build unix

package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestTerminalSession(t *testing.T) {
	t.Parallel()
	c := startConsole(t, consoleSetup{})
	if banner := c.await(awaitsKeys); strings.Count(banner, "\n") != 2 || !strings.Contains(banner, "(checkSudoku sudoku1)") {
		t.Errorf("the banner is %q", banner)
	}
	c.expect("(different ‘(1 3 6))\r", "> (different ‘(1 3 6))\n#t\n")
	c.expect("(define (size l)\r", "> (define (size l)\n")
	c.expect("(if (null? l)\r", "    (if (null? l)\n")
	c.expect("0\r", "        0\n")
	c.expect("(+ 1 (size (cdr l)))))\r", "        (+ 1 (size (cdr l)))))\n")
	c.expect(up+"\r", "> (define (size l)\n    (if (null? l)\n        0\n        (+ 1 (size (cdr l)))))\n")
	c.expect("(size sudoku1)\r", "> (size sudoku1)\n4\n")
	c.expect("(display 1)\r", "> (display 1)\n1\n")
	c.expectPart("  (car 1)\r", "repl:1:3: error: ")
	c.expectPart("help\r", "type ,help")
	c.expectPart("(quit)\r", "type ,quit")
	c.expectPart("exit\r", "type ,quit")
	c.expect("(list 1\r", "> (list 1\n")
	c.expectPart(ctrlD, "repl:1:")
	c.expectExit(ctrlD, 0)
}

func TestTerminalKeys(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{})
	c.expectPart(ctrlR+ctrlC, "^C\n") // with no history yet
	c.expectPart(ctrlR+"\x07"+deleteKey+"1\r", "> 1\n1\n")
	c.expect("2\x003\x14\x1b[5~\r", "> 23\n23\n")
	c.expect("1234"+left+left+left+deleteKey+ctrlD+"0\r", "> 104\n104\n")
	c.expectPart(ctrlR+"23\r", "> 23\n23\n")
	c.expect("(oops"+ctrlC, "> (oops^C\n")
	c.expect(up+up+"5\r", "> 1045\n1045\n")
	c.expect(up+"\r", "> 1045\n1045\n")
	c.expectPart(ctrlR+"104\x06\x7f\r", "> 045\n45\n")
	c.expect(up+up+"\r", "> 1045\n1045\n") // editing what a search found leaves the history as it was
	c.send("6\x1a")                        // Ctrl-Z, with no shell to return to
	c.expect("7\r", "> 67\n67\n")
	c.expectExit("(exit 7)\r", 7)
}

func TestTerminalSurvivesAnyKeys(t *testing.T) {
	t.Parallel()
	keys := strings.Split("\x00 \x01 \x02 \x05 \x06 \x07 \x08 \t \x0b \x0c \x0e \x10 \x12 \x13 \x14 \x15 \x17 \x19 \x7f \xff "+
		"\x1bb \x1bf \x1bd \x1b\x7f \x1b[3~ \x1b[A \x1b[B \x1b[D \x1b[9;9R ( ) ] \" ; , c a r 1 λ 漢 ‘ # |", " ")
	random := rand.New(rand.NewPCG(1, 2))
	c := openConsole(t, consoleSetup{env: []string{"NO_COLOR="}, size: &pty.Winsize{Rows: 24, Cols: 20}})
	c.send(bracketed("(car\n'(1 λ))\n"))
	for range 60 {
		var typed strings.Builder
		for range 40 {
			typed.WriteString(keys[random.IntN(len(keys))])
		}
		c.send(typed.String() + ctrlC)
	}
	c.expectPart("(* 6 7)\r", "\n42\n")
}

func TestTerminalCompletion(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{size: &pty.Winsize{Rows: 24, Cols: 40}})
	wide := "wide-" + strings.Repeat("x", 60)
	c.send("(define-values (" + wide + " wide-too) (values 1 2))\r")
	c.expect("(checks\t sudoku1)\r", "> (checkSudoku sudoku1)\n#t\n")
	c.press("(list wid\t\t")
	c.await("> (list wide-\r\n  wide-too\r\n  " + wide + "\r\n")
	c.expect("t\t)\r", "> (list wide-too)\n(2)\n")
	c.expect("(let ([total 3]) tot\t)\r", "> (let ([total 3]) total)\n3\n")
	if err := os.WriteFile(filepath.Join(c.command.Dir, "my work.scm"), []byte("(+ 1 1)"), 0o600); err != nil {
		t.Fatal(err)
	}
	c.expect(",lo\t my\t\r", "> ,load my work.scm\n2\n; loaded my work.scm\n")
	c.expectExit(",q\t\r", 0)
}

func TestTerminalPaste(t *testing.T) {
	t.Parallel()
	const file = "#lang racket\r\n(provide f)\r\n(define (f x)\r\n\t(twice (stream\tx)))\r\n" +
		"(define-syntax-rule (twice e) (list e e))\r\n(define (stream x) (+ x 1))\r\n" +
		"(string-length \"a\tb\r\nc\")\r\n(f 1)"
	for name, paste := range map[string]func(string) string{"marked": bracketed, "unmarked": strings.Clone} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := openConsole(t, consoleSetup{})
			c.expectPart(paste(file+"\r\n"), "  (f 1)\n; lists now print as '(1 2), as in #lang racket\n5\n'(2 2)\n")
			c.press(paste(file))
			c.await("(f 1)")
			c.expect("\r", "  (f 1)\n5\n'(2 2)\n")
			c.expectPart(paste("(+\t1\t2)")+"\r", "\n3\n")
			c.expectPart(paste("(+\n"+strings.Repeat("\t1 ; and a comment\r\n", 2000)+")\n"), "\n2000\n")
		})
	}
}

func TestTerminalPastedProgram(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{})
	c.send(bracketed("(define name (read-line))\n(string-upcase name)\n"))
	c.expect("ada\r", "ada\n\"ADA\"\n")
	c.expectPart(bracketed("(define (f x)\n  (+ x 1)\n\n(define y 2)\n"), "repl:2:")
	c.expect("y\r", "> y\n2\n")
}

func TestTerminalInterrupt(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{})
	c.press(bracketed("(define x 1)\n(begin (displayln (* 111 3)) (let loop () (loop)))\n(set! x 2)\n"))
	c.await("333")
	c.expectPart(ctrlC, "\nrepl:2:")
	c.expect("x\r", "> x\n1\n")
	c.send("(read)\r")
	c.expectPart("12"+ctrlC, "12^C\nrepl:1:")
	c.expect("x\r", "> x\n1\n")
}

func TestTerminalInterruptEndsWhysQuestions(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{})
	c.send("(define (f x) x)\r,why (f 1)\r")
	c.await("Is this right?")
	if got := c.send(ctrlC); !strings.Contains(got, "can't tell") || strings.Contains(got, "interrupted") {
		t.Errorf("the screen has\n%s", got)
	}
}

func TestTerminalProgramInput(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{})
	c.send("(begin (display \"Name? \") (read-line))\r")
	c.expect("Ada\r", "Name? Ada\n\"Ada\"\n")
	c.send("(read)\r")
	c.send("(1\r")
	c.expect("2)\r", "2)\n(1 2)\n")
	c.send("(read-line)\r")
	c.expect(ctrlD, "\n#<eof>\n")
	c.send("(read-line)\r")
	c.expect("more\r", "more\n\"more\"\n")
	c.expect(up+"\r", "> (read-line)\n")
}

func TestTerminalTimeoutLeavesInputAlone(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{args: []string{"--timeout", "1s"}})
	c.send("(read)\r")
	c.expectPart("", "repl:1:1: error: ")
	c.expect("123\r", "> 123\n123\n")
}

func TestTerminalResults(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{size: &pty.Winsize{}})
	c.expectPart("(iota 30)\r", " 27 28\n 29)\n") // a width of 0 counts as 80
	if err := pty.Setsize(c.pty, &pty.Winsize{Rows: 24, Cols: 20}); err != nil {
		t.Fatal(err)
	}
	c.expectPart("sudoku1\r", "\n((2 1 4 3)\n (4 3 2 1)\n (1 2 3 4)\n (3 4 1 2))\n")
	c.expectPart("(let ([l (list 1)]) (set-cdr! l l) l)\r", "\n#0=(1 . #0#)\n")
	c.expectPart("(string->symbol \"\\e[2J\")\r", `\x1b[2J`)
	for _, huge := range []string{"(iota 1000000)", "(make-string 1000000 #\\a)", "(foldl (lambda (_ l) (list l l)) 0 (iota 80))"} {
		if screen := c.send(huge + "\r"); !strings.Contains(screen, "...\n; cut short") || len(screen) > 10_000 {
			t.Errorf("%s shows %d bytes", huge, len(screen))
		}
	}
}

func TestTerminalColour(t *testing.T) {
	t.Parallel()
	for _, setup := range []consoleSetup{{env: []string{"NO_COLOR="}}, {args: []string{"--color", "always"}}} {
		c := openConsole(t, setup)
		c.press("(if \"(\" 1)")
		c.await("\x1b[1;7m(\x1b[0m\x1b[35mif\x1b[0m \x1b[32m\"(\"\x1b[0m \x1b[36m1\x1b[0m\x1b[1;7m)\x1b[0m")
		c.press(")")
		c.await("\x1b[1;31m)")
	}
	for _, setup := range []consoleSetup{{}, {env: []string{"NO_COLOR="}, args: []string{"--color", "never"}}} {
		c := openConsole(t, setup)
		c.send("(list 'a\r")
		c.press("1)\r")
		if shown := c.await("; closes (list 'a") + c.await(awaitsKeys); strings.Contains(shown, "\x1b[0m") {
			t.Errorf("colour in %q", shown)
		}
	}
}

func TestTerminalHistory(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	setup := consoleSetup{env: []string{"XDG_STATE_HOME=" + state}}
	first, second := openConsole(t, setup), openConsole(t, setup)
	first.send("(list 1\r")
	first.send("2)\r")
	second.send("\"b\"\r")
	first.expectExit(ctrlD, 0)
	second.expectExit(ctrlD, 0)

	path := filepath.Join(state, "shido", "history")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the history file is %v, %v", info, err)
	}
	third := openConsole(t, consoleSetup{env: []string{"SHIDO_HISTORY=" + path}})
	third.expect(up+up+"\r", "> (list 1\n        2)\n(1 2)\n")

	unwritable := openConsole(t, consoleSetup{env: []string{"XDG_STATE_HOME=", "HOME=" + path}})
	unwritable.expect("1\r", "> 1\n1\n")
	unwritable.expect(up+"\r", "> 1\n1\n")
}

func TestDumbTerminal(t *testing.T) {
	t.Parallel()
	c := startConsole(t, consoleSetup{env: []string{"TERM=dumb"}})
	shown := c.await("\n> ")
	c.press("(* 6\r7)\r")
	if shown += c.await("42\r\n> "); strings.Contains(shown, "\x1b") {
		t.Errorf("escape sequences in %q", shown)
	}
	c.expectExit(ctrlD, 0)
}

func TestTerminalCursorInAWrappedLine(t *testing.T) {
	t.Parallel()
	c := openConsole(t, consoleSetup{})
	c.press(bracketed(`"漢` + strings.Repeat("a", 100) + `"`))
	c.press("\x01")
	c.await("a\"\r\x1b[1A\x1b[2C") // up one row, to just after the prompt
	c.press("\x06\x06")
	c.await("a\"\r\x1b[1A\x1b[5C") // 漢 takes two columns
}
