package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/term"
)

// A job is a command's work on the files that the command line names.
type job func(ctx context.Context, paths []string) error

func (a *app) watchFlag(command *cobra.Command, verb string) {
	command.Flags().BoolVar(&a.watching, "watch", false, verb+" again each time that a file is saved")
}

// perform does a job once or, under --watch, after each save until Ctrl-C.
func (a *app) perform(work job, paths []string) error {
	if !a.watching {
		return work(context.Background(), paths)
	}
	if len(paths) == 0 || slices.Contains(paths, "-") {
		return errors.New("--watch needs files to watch, and standard input is not one")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	output, input := &lineWatcher{to: a.stdout}, &sharedInput{Reader: bufio.NewReader(os.Stdin)}
	a.stdout, a.stdin = output, input
	for isFirst := true; ; isFirst = false {
		round, saved := a.awaitSave(ctx, paths)
		input.rewind()
		err := work(round, paths)
		output.FreshLine()
		if a.flush() != nil || isFirst && errors.As(err, new(*fileError)) {
			return err
		}
		if round.Err() == nil {
			a.remark("%s; waiting for a save (Ctrl-C leaves)", outcome(a.finish(err)))
		}
		names := <-saved
		fmt.Fprintln(os.Stderr)
		if ctx.Err() != nil {
			return exitWith(statusInterrupted)
		}
		a.remark("%s changed, at %s", english.Series(names, "and"), time.Now().Format(time.TimeOnly))
	}
}

func outcome(status int) string {
	if status == statusFine {
		return "done"
	}
	return fmt.Sprint("failed with status ", status)
}

func (a *app) remark(format string, args ...any) {
	fmt.Fprintln(os.Stderr, a.style(os.Stderr).Paint(term.Faint, "; "+term.Safe(fmt.Sprintf(format, args...))))
}

// awaitSave watches the files that are read from now on, and the folders among paths.
// The round ends at the first change. Once the saving is over, the files' names are sent.
func (a *app) awaitSave(ctx context.Context, paths []string) (round context.Context, saved <-chan []string) {
	watched := files.Watch(files.Local())
	a.files = watched
	known := map[string]bool{}
	look := func() (names []string) {
		for _, path := range paths {
			programs, _ := programsIn([]string{path}) // the job reports what is wrong
			for _, program := range programs {
				if !known[program] {
					known[program], names = true, append(names, program)
					watched.Note(program)
				}
			}
		}
		return append(names, watched.Changed()...)
	}
	look()
	round, endRound := context.WithCancel(ctx)
	result := make(chan []string, 1)
	go func() { result <- poll(ctx, look, endRound) }()
	return round, result
}

// poll looks until it finds a change, and says so at once. An editor saves in
// several steps, so it gives the names only when a further look finds no more.
func poll(ctx context.Context, look func() []string, found func()) (names []string) {
	const shortestPause, mostSteps, idleShare = 100 * time.Millisecond, 10, 20
	for pause, steps := shortestPause, 0; steps < mostSteps; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		start := time.Now()
		more := look()
		pause = max(shortestPause, min(idleShare*time.Since(start), 10*shortestPause)) // a huge folder must not take a whole core
		if names = append(names, more...); len(more) > 0 {
			found()
			steps++
		} else if steps > 0 {
			break
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A sharedInput is standard input for one run after another. It is a
// port.Waiter, so a run that is stopped while it waits takes nothing from the next.
type sharedInput struct {
	*bufio.Reader
	arrival chan error // not nil while a goroutine has the Reader
}

func (s *sharedInput) Buffered() int {
	if s.arrival != nil {
		return 0
	}
	return s.Reader.Buffered()
}

func (s *sharedInput) Wait(ctx context.Context) error {
	if s.arrival == nil {
		arrival, reader := make(chan error, 1), s.Reader
		s.arrival = arrival
		go func() { _, err := reader.Peek(1); arrival <- err }()
	}
	select {
	case err := <-s.arrival:
		s.arrival = nil
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// rewind lets each run read the whole of a file that the shell has given as standard input.
func (s *sharedInput) rewind() {
	if info, err := os.Stdin.Stat(); err == nil && info.Mode().IsRegular() {
		*s = sharedInput{Reader: bufio.NewReader(io.NewSectionReader(os.Stdin, 0, info.Size()))}
	}
}
