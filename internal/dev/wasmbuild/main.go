// Wasmbuild compiles a program for the browser, and rewrites the wasm so that it runs faster.
//
//	go run ./internal/dev/wasmbuild OUTPUT PACKAGE
//
// Go cuts a function into segments, and sends every jump through one table at
// the function's top, by which a goroutine can also be resumed:
//
//	loop  block block block  local.get 0  br_table  end A  end B  end C  end
//
// That hides the function's own loops from the browser's compiler. So segments.go
// finds where each jump goes, switch.go makes a table of a switch, and layout.go
// writes the segments again with plain branches and real loops.
package main

import (
	"context"
	"log"
	"os"
	"os/exec"
)

// Wasm has one thread, so a collection that runs beside the program gets few turns. It drags
// on, and slows every store of a pointer meanwhile. It is quicker for the program to wait.
const waitForCollector = "-X=runtime.godebugDefault=gcstoptheworld=1"

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: wasmbuild OUTPUT PACKAGE")
	}
	if err := build(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func build(output, pkg string) error {
	compile := exec.CommandContext(context.Background(), "go", "build", "-trimpath", "-ldflags=-s -w "+waitForCollector, "-o", output, pkg)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOEXPERIMENT=sizespecializedmalloc")
	compile.Stderr = os.Stderr
	// Go would keep a file that is up to date, though it has been rewritten already.
	if err := os.Remove(output); err != nil && !os.IsNotExist(err) {
		return err
	}
	if err := compile.Run(); err != nil {
		return err
	}
	module, err := os.ReadFile(output)
	if err != nil {
		return err
	}
	if module, err = straightenModule(module); err != nil {
		return err
	}
	return os.WriteFile(output, module, 0o600)
}
