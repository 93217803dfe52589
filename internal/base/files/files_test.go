package files_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido/internal/base/files"
)

const replace = os.O_WRONLY | os.O_CREATE | os.O_TRUNC

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(system files.System, path string) (string, error) {
	file, err := system.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	return string(data), err
}

func write(system files.System, path string, flags int) error {
	file, err := system.Create(path, flags)
	if err != nil {
		return err
	}
	_, err = io.WriteString(file, "new")
	return errors.Join(err, file.Close())
}

// course makes a folder with a file and some links in it, and another file beside it.
func course(t *testing.T) string {
	t.Helper()
	top := t.TempDir()
	folder := filepath.Join(top, "course")
	must(t, os.MkdirAll(filepath.Join(folder, "data"), 0o700))
	must(t, os.WriteFile(filepath.Join(folder, "data", "a.txt"), []byte("inside"), 0o600))
	must(t, os.WriteFile(filepath.Join(top, "other.txt"), []byte("outside"), 0o600))
	for link, target := range map[string]string{"alias": "data", "up": "..", "far": top, "loop": "loop"} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	return folder
}

func TestGrantsKeepReadingInside(t *testing.T) {
	folder := course(t)
	writable, err := files.Writable(files.None(), folder)
	must(t, err)
	for name, system := range map[string]files.System{"read-only": files.ReadOnly(os.DirFS(folder)), "writable": writable} {
		for _, path := range []string{"data/a.txt", "./data/a.txt", "/data//a.txt", "data/../data/a.txt", "alias/a.txt"} {
			if text, err := read(system, path); text != "inside" {
				t.Errorf("%s: %s gave %q, %v", name, path, text, err)
			}
		}
		for _, path := range []string{"../other.txt", "/../other.txt", "data/../../other.txt", "up/other.txt", "far/other.txt", "loop"} {
			if text, err := read(system, path); err == nil {
				t.Errorf("%s: %s gave %q", name, path, text)
			}
			if _, err := system.Stat(path); err == nil {
				t.Errorf("%s: Stat sees %s", name, path)
			}
		}
		if info, err := system.Lstat("up"); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			t.Errorf("%s: Lstat of a link gave %v, %v", name, info, err)
		}
	}
	for _, path := range []string{"../made.txt", "up/made.txt", "far/made.txt"} {
		if write(writable, path, replace) == nil {
			t.Errorf("wrote %s", path)
		}
	}
}

func TestWritingNeedsItsOwnGrant(t *testing.T) {
	for _, system := range []files.System{files.None(), files.ReadOnly(fstest.MapFS{"a": {}})} {
		for _, err := range []error{write(system, "a", replace), system.Mkdir("d"), system.Remove("a"), system.Rename("a", "b")} {
			if !errors.Is(err, fs.ErrPermission) {
				t.Errorf("got %v, want a refusal", err)
			}
		}
	}
}

func TestWritableLiesOverItsBase(t *testing.T) {
	folder := t.TempDir()
	system, err := files.Writable(files.ReadOnly(fstest.MapFS{"data/given": {Data: []byte("old")}}), folder)
	must(t, err)
	if text, err := read(system, "data/given"); text != "old" {
		t.Errorf("the base's file gave %q, %v", text, err)
	}
	if err := write(system, "data/given", replace|os.O_EXCL); !errors.Is(err, fs.ErrExist) {
		t.Errorf("creating the base's file gave %v", err)
	}
	for _, err := range []error{write(system, "data/given", os.O_WRONLY|os.O_CREATE|os.O_APPEND), system.Remove("data/given")} {
		if !errors.Is(err, files.ErrNotGranted) {
			t.Errorf("changing the base's file gave %v", err)
		}
	}

	must(t, write(system, "data/answer", replace))
	must(t, write(system, "data/given", replace))
	if text, _ := read(files.Local(), filepath.Join(folder, "data", "answer")); text != "new" {
		t.Errorf("the folder holds %q", text)
	}
	entries, err := system.ReadDir("data")
	must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, []string{"answer", "given"}) {
		t.Errorf("the listing is %q", names)
	}
}

func TestWritableNeedsItsFolder(t *testing.T) {
	if _, err := files.Writable(files.ReadOnly(fstest.MapFS{}), filepath.Join(t.TempDir(), "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
