package main

import (
	"errors"
	"os"

	"github.com/shido-scheme/shido/internal/base/files"
)

// programsIn gives the paths with each folder replaced by the Scheme files inside it.
func programsIn(paths []string) (programs []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			programs = append(programs, path)
			continue
		}
		before := len(programs)
		for program, err := range files.Programs(files.Local(), path) {
			if err != nil {
				return nil, cannotOpen(program, err)
			}
			programs = append(programs, program)
		}
		if len(programs) == before {
			return nil, &fileError{verb: "use", path: path, cause: errors.New("this folder has no Scheme files")}
		}
	}
	return programs, nil
}
