package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// .ci/run builds real archives, and runs the assignment from one.

var sample = []entry{{"shido", 0o755, []byte("program")}, {"docs/cli.md", 0o644, []byte("manual")}}

func TestATarKeepsTheProgramRunnable(t *testing.T) {
	archive, err := tarred("top", sample)
	if err != nil {
		t.Fatal(err)
	}
	plain, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		t.Fatal(err)
	}
	reader := tar.NewReader(plain)
	for _, want := range sample {
		header, err := reader.Next()
		if err != nil {
			t.Fatal(err)
		}
		data, _ := io.ReadAll(reader)
		if header.Name != "top/"+want.path || header.FileInfo().Mode() != want.mode || !bytes.Equal(data, want.data) {
			t.Errorf("%s, %v, holds %q", header.Name, header.FileInfo().Mode(), data)
		}
	}
}

func TestAZipUnpacksIntoOneFolder(t *testing.T) {
	archive, err := zipped("top", sample)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range sample {
		if data, err := fs.ReadFile(reader, "top/"+want.path); !bytes.Equal(data, want.data) {
			t.Errorf("%s holds %q: %v", want.path, data, err)
		}
	}
}

func TestLeftoversAreNotPacked(t *testing.T) {
	folder := fstest.MapFS{"examples/a.rkt": {}, "examples/a.rkt~": {}, "examples/.DS_Store": {}, "examples/compiled/a.zo": {}, "other": {}}
	entries, err := readAll(folder, []string{"examples"})
	if err != nil || !slices.EqualFunc(entries, []string{"examples/a.rkt"}, func(e entry, path string) bool { return e.path == path }) {
		t.Errorf("packed %v: %v", entries, err)
	}
}

func TestAVersionMustFitAFileName(t *testing.T) {
	if err := release("../v 1", t.TempDir(), nil); err == nil || !strings.Contains(err.Error(), "v1.2.3") {
		t.Errorf("got %v", err)
	}
}
