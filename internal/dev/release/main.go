// Release builds the archives that are handed to students, and their checksums.
// Run it at the root of a clone:
//
//	go run ./internal/dev/release [-version v1.2.3] [-folder dist] [SYSTEM/PROCESSOR | vscode]...
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var everyTarget = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64", "vscode"}

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "what shido --version says (default: from git describe)")
	folder := flag.String("folder", "dist", "where the archives go")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = everyTarget
	}
	if err := release(*version, *folder, targets); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version, folder string, targets []string) (err error) {
	if version == "" {
		if version, err = run(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("give a -version, since git has none: %w", err)
		}
	}
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(version) {
		return fmt.Errorf("%q cannot be part of a file's name: use a version such as v1.2.3", version)
	}
	if _, err := run(nil, "go", "generate", "./..."); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, target := range targets {
		name, archive, err := pack(version, target)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return os.WriteFile(filepath.Join(folder, "checksums.txt"), checksums.Bytes(), 0o644)
}

// pack gives the archive for one target, such as linux/amd64.
func pack(version, target string) (name string, archive []byte, err error) {
	if target == "vscode" {
		archive, err = extension(version)
		return "shido-" + version + ".vsix", archive, err
	}
	system, processor, _ := strings.Cut(target, "/")
	entries, err := contents(version, system, processor)
	if err != nil {
		return "", nil, err
	}
	name = strings.Join([]string{"shido", version, system, processor}, "-")
	if system == "windows" {
		archive, err = zipped(name, entries)
		return name + ".zip", archive, err
	}
	archive, err = tarred(name, entries)
	return name + ".tar.gz", archive, err
}

// run gives a command's output, with more variables in its environment.
func run(variables []string, name string, args ...string) (string, error) {
	command := exec.Command(name, args...)
	command.Env, command.Stderr = append(os.Environ(), variables...), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
