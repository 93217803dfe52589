package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
)

// A peer is another interpreter, known by the name of its command.
type peer struct {
	name string
	// flags come before the program's file.
	flags []string
	// extensions are the kinds of file that it runs.
	extensions []string
	// inBrowser peers are compared with the wasm, and the others with the native binary.
	inBrowser bool
	// path is set for a build of shido itself, which runs every program as it is.
	path string
}

var knownPeers = []peer{
	{name: "lua5.4", extensions: []string{".lua"}},
	{name: "glua", extensions: []string{".lua"}},
	{name: "petite", flags: []string{"--script"}, extensions: []string{".scm"}},
	{name: "guile", flags: []string{"-s"}, extensions: []string{".scm"}},
	{name: "racket", extensions: []string{".scm", ".rkt"}},
	{name: "biwas", extensions: []string{".scm"}, inBrowser: true},
}

func peerNamed(peers []peer, name string) (peer, bool) {
	index := slices.IndexFunc(peers, func(p peer) bool { return p.name == name })
	if index < 0 {
		return peer{}, false
	}
	return peers[index], true
}

// choosePeers finds the named peers, or with no names all that are installed.
func choosePeers(names []string, inBrowser bool) ([]peer, error) {
	if len(names) == 0 {
		return installedPeers(inBrowser), nil
	}
	var chosen []peer
	for _, name := range names {
		found, known := peerNamed(knownPeers, name)
		if !known {
			return nil, fmt.Errorf("no peer is called %q; -help lists them", name)
		}
		if _, err := exec.LookPath(name); err != nil {
			return nil, err
		}
		chosen = append(chosen, found)
	}
	return chosen, nil
}

func installedPeers(inBrowser bool) []peer {
	var installed []peer
	for _, candidate := range knownPeers {
		if candidate.inBrowser != inBrowser {
			continue
		}
		if _, err := exec.LookPath(candidate.name); err != nil {
			fmt.Fprintf(os.Stderr, "leaving out %s, which is not on the PATH\n", candidate.name)
			continue
		}
		installed = append(installed, candidate)
	}
	return installed
}
