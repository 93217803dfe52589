// Bench measures shido beside other interpreters and prints Markdown tables.
//
//	go run ./bench [-programs fib,tak] [-peers lua5.4,petite] [-runs 3] [-wasm]
//
// Every program in bench/programs runs under shido and under each peer that is
// on the PATH and has a version of it. The exit status is 1 if any run fails or
// prints something other than what shido printed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"time"
)

type options struct {
	programs []string // empty for all
	peers    []string // empty for all that are installed
	runs     int
	timeout  time.Duration
	shido    string // empty to build one
	wasm     bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, parseFlags())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags() options {
	var opts options
	flag.Func("programs", "comma-separated `names` from bench/programs, and "+startupName+" (default all)",
		appendNames(&opts.programs))
	flag.Func("peers", "comma-separated `names` among lua5.4, glua, petite, guile, racket and, with -wasm, biwas (default all installed)",
		appendNames(&opts.peers))
	flag.IntVar(&opts.runs, "runs", 3, "how often to run each program; the best run counts")
	flag.DurationVar(&opts.timeout, "timeout", 2*time.Minute, "the longest that one run may take")
	flag.StringVar(&opts.shido, "shido", "", "measure this `binary` instead of building ./cmd/shido")
	flag.BoolVar(&opts.wasm, "wasm", false, "measure shido's wasm under Node, beside the native binary and BiwaScheme")
	flag.Parse()
	if flag.NArg() > 0 || opts.runs < 1 {
		fmt.Fprintln(os.Stderr, "bench: expected only flags, and at least one run")
		flag.Usage()
		os.Exit(2)
	}
	return opts
}

func appendNames(names *[]string) func(string) error {
	return func(list string) error {
		*names = append(*names, strings.Split(list, ",")...)
		return nil
	}
}

func run(ctx context.Context, opts options) error {
	peers, err := choosePeers(opts.peers, opts.wasm)
	if err != nil {
		return err
	}
	space, err := newWorkspace(ctx)
	if err != nil {
		return err
	}
	defer space.remove()
	programs, withStartup, err := choosePrograms(space.programsDir(), opts.programs)
	if err != nil {
		return err
	}
	shido, err := space.shido(ctx, opts.shido)
	if err != nil {
		return err
	}
	measured := []string{shido}
	if opts.wasm {
		if measured, err = space.wasm(ctx); err != nil {
			return err
		}
		peers, withStartup = append([]peer{{name: "native", path: shido}}, peers...), false
	}

	racer := racer{runs: opts.runs, execute: space.executor(ctx, opts.timeout)}
	var races []race
	for _, program := range programs {
		if opts.wasm && program.excludes("wasm") {
			continue
		}
		fmt.Fprintln(os.Stderr, "running", program.name)
		entrants, err := space.entrants(program, measured, peers)
		if err != nil {
			return err
		}
		races = append(races, racer.race(program.name, entrants))
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
	}
	if len(races) > 0 {
		fmt.Print(comparison(races, peers, opts.runs))
	}
	if withStartup {
		entrants, err := space.startupEntrants(shido, peers)
		if err != nil {
			return err
		}
		racer.runs *= startupRunsFactor
		startup := racer.race(startupName, entrants)
		fmt.Print(startupComparison(startup, racer.runs))
		races = append(races, startup)
	}
	return failures(races)
}
