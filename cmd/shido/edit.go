package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/world"
	"github.com/shido-scheme/shido/internal/tools/editor"
	"github.com/shido-scheme/shido/internal/tools/editor/assets"
	"github.com/shido-scheme/shido/internal/tools/editor/serve"
)

// editorMemory is the editor's default limit: a beginner's runaway program must not slow the whole machine.
const editorMemory = 512 << 20

func (a *app) editCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "edit [FILE|FOLDER]",
		Short: "Open the editor in a browser, on your own files",
		Long: "edit opens a file, or the files of a folder, in your browser, and saves as you type. " +
			"The page and its programs can reach that folder and nothing else. Ctrl-C ends it.",
		Example: "  shido edit\n  shido edit sudoku.rkt",
		Args:    takes(0, 1, "one file or folder"),
		RunE:    func(_ *cobra.Command, paths []string) error { return a.edit(cmp.Or(append(paths, ".")...)) },
	}
	command.Flags().BoolVar(&a.noBrowser, "no-browser", false, "only print the address")
	return command
}

func (a *app) edit(path string) error {
	page, err := a.editorPage()
	if err != nil {
		return err
	}
	folder, file, err := folderOf(path)
	if err != nil {
		return cannotOpen(path, err)
	}
	rules := a.editorRules()
	rules.Limits.Memory = cmp.Or(rules.Limits.Memory, editorMemory)
	server, err := serve.Folder(page, folder, file, rules)
	if err != nil {
		return cannotOpen(path, err)
	}
	defer server.Close()
	ended, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	fmt.Fprintln(a.stdout, server.Address())
	if err := a.flush(); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "The editor is at that address, on the files in %s. Ctrl-C ends it.\n", folder)
	a.openBrowser(server.Address())
	<-ended.Done()
	return nil
}

func (a *app) editorRules() editor.Rules {
	rules := editor.Rules{Strict: a.strict, Quiet: a.quiet, NoSudoku: a.noPrelude, Timeout: a.timeout, Limits: a.limits()}
	if a.language.chosen != nil {
		rules.Language = a.language.chosen.Name
	}
	return rules
}

func (a *app) editorPage() (fs.FS, error) {
	page, err := assets.Page()
	if err != nil {
		a.tell(&source.Diagnostic{Message: err.Error(), Hint: assets.Hint})
		return nil, exitWith(statusUsage)
	}
	return page, nil
}

// folderOf gives the real folder at or around a path, and the name of the file, which may be new.
func folderOf(path string) (folder, file string, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return "", "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(path) != "" {
		folder, err = filepath.EvalSymlinks(filepath.Dir(path))
		return folder, filepath.Base(path), err
	} else if err != nil {
		return "", "", err
	}
	if info, err := os.Stat(resolved); err != nil || info.IsDir() {
		return resolved, "", err
	}
	return filepath.Dir(resolved), filepath.Base(resolved), nil
}

// openBrowser starts the one that BROWSER names, or else the system's.
func (a *app) openBrowser(address string) {
	if a.noBrowser {
		return
	}
	system := map[string]string{"darwin": "open", "windows": "rundll32 url.dll,FileProtocolHandler"}[runtime.GOOS]
	words := strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("BROWSER")), system, "xdg-open"))
	browser := exec.Command(words[0], append(words[1:], address)...)
	go func() {
		if browser.Run() != nil {
			fmt.Fprintln(os.Stderr, "No browser could be started, so open the address yourself.")
		}
	}()
}

// browserScreen gives worlds a window if a person is watching, or has asked for its address.
func (a *app) browserScreen() world.Screen {
	page, err := assets.Page()
	if err != nil || !a.noBrowser && !isTerminal(os.Stderr) {
		return nil
	}
	return &serve.Screen{Page: page, Visit: func(address string) {
		_ = a.flush() // a closed pipe is found at the next write
		fmt.Fprintln(os.Stderr, "The world's window is at", address)
		a.openBrowser(address)
	}}
}
