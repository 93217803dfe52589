package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/tools/editor"
	"github.com/shido-scheme/shido/internal/tools/editor/site"
)

// largestStarter leaves a browser room to store it once it is edited.
const largestStarter = 2 << 20

func (a *app) siteCommand() *cobra.Command {
	var rubricPath string
	command := &cobra.Command{
		Use:   "site FOLDER [FILE...]",
		Short: "Write the editor as a static web site",
		Long: "site writes the editor into a folder, for any web host. shido then runs in the browser, " +
			"with nothing installed, and offline after one visit. Each visitor starts with the files, " +
			"and sees the first.",
		Example: "  shido site public\n  shido site lab1 starter.rkt helpers.rkt\n  shido site lab2 --rubric rubric.scm",
		Args:    takes(1, anyNumber, "a folder to write into"),
		RunE:    func(_ *cobra.Command, paths []string) error { return a.site(paths[0], paths[1:], rubricPath) },
	}
	command.Flags().StringVar(&rubricPath, "rubric", "", "add a Check button, with the visible checks of the rubric in `FILE`")
	return command
}

func (a *app) site(folder string, paths []string, rubricPath string) error {
	page, err := a.editorPage()
	if err != nil {
		return err
	}
	starters, err := readStarters(paths)
	if err != nil {
		return err
	}
	setup := editor.Setup{Starters: starters, Rules: a.editorRules()}
	if rubricPath != "" {
		if err := a.addChecks(&setup, rubricPath); err != nil {
			return err
		}
	}
	written, err := site.Files(page, setup)
	if err != nil {
		return err
	}
	if err := prepareSite(folder, written); err != nil {
		return err
	}
	for _, file := range written {
		if err := writeFile(filepath.Join(folder, file.Name), file.Bytes); err != nil {
			return err
		}
	}
	fmt.Fprintf(a.stdout, "Wrote the site to %s. Put that folder on any web host.\n", folder)
	return nil
}

// readStarters names each file from the folder that holds them all, so that they still require each other.
func readStarters(paths []string) (starters []editor.File, err error) {
	top, complete := "", make([]string, len(paths))
	for i, path := range paths {
		if complete[i], err = filepath.Abs(path); err != nil {
			return nil, err
		}
		for top = cmp.Or(top, filepath.Dir(complete[i])); !holds(top, complete[i]) && top != filepath.Dir(top); {
			top = filepath.Dir(top)
		}
	}
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Size() > largestStarter {
			return nil, &fileError{verb: "use", path: path, cause: errors.New("a starter file may have at most 2 MB")}
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, cannotOpen(path, err)
		}
		name, err := filepath.Rel(top, complete[i])
		if err != nil {
			return nil, err
		}
		starters = append(starters, editor.File{Name: filepath.ToSlash(name), Bytes: content})
	}
	return starters, nil
}

func holds(folder, path string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}

// prepareSite makes the folder. It refuses to replace files that are not an earlier site's.
func prepareSite(folder string, written []editor.File) error {
	exists := func(file editor.File) bool {
		_, err := os.Lstat(filepath.Join(folder, file.Name))
		return err == nil
	}
	if i := slices.IndexFunc(written, exists); i >= 0 && !exists(editor.File{Name: "shido-wasm.bin"}) {
		return &fileError{
			verb: "replace", path: filepath.Join(folder, written[i].Name),
			cause: errors.New("it is not part of a site that shido wrote"), hint: "give the site a folder of its own",
		}
	}
	return cannot("write", folder, os.MkdirAll(folder, 0o777))
}
