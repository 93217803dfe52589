package lsp

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
)

// An editor is a client for tests. In the texts that it opens, ‸ marks the cursor.
type editor struct {
	testing.TB
	server    *Server
	texts     map[string]string // by name, saved or not
	published map[string][]diagnostic
	result    json.RawMessage
	failed    *failure

	current string
	cursor  position
}

const folder = "/my cours é/"

func uri(name string) string { return fileURI(folder + name) }

func nameOf(uri string) string {
	name, _ := url.PathUnescape(path.Base(uri))
	return name
}

// newEditor starts a server on saved files: names and texts in turn.
func newEditor(tb testing.TB, saved ...string) *editor {
	tb.Helper()
	e, disk := &editor{TB: tb, texts: map[string]string{}, published: map[string][]diagnostic{}}, fstest.MapFS{}
	for i := 0; i < len(saved); i += 2 {
		e.texts[saved[i]], disk[folder[1:]+saved[i]] = saved[i+1], &fstest.MapFile{Data: []byte(saved[i+1])}
	}
	e.server = New(files.ReadOnly(disk), "test", e.receive)
	e.send(1, "initialize", object{"rootUri": uri("")})
	return e
}

func (e *editor) receive(data []byte) {
	var m struct {
		Method string
		Result json.RawMessage
		Error  *failure
		Params struct {
			URI         string
			Diagnostics []diagnostic
		}
	}
	if err := json.Unmarshal(data, &m); err != nil || strings.Contains(string(data), "internal error") {
		e.Fatalf("the server sent %s", data)
	}
	if m.Method == "" {
		e.result, e.failed = m.Result, m.Error
	} else {
		e.published[nameOf(m.Params.URI)] = m.Params.Diagnostics
	}
}

// send sends a request, or a notification if the id is 0.
func (e *editor) send(id int, method string, params object) {
	m := object{"jsonrpc": "2.0", "method": method, "params": params}
	if id != 0 {
		m["id"] = id
	}
	data, _ := json.Marshal(m)
	e.server.Handle(e.Context(), data)
	e.server.Diagnose(e.Context())
}

func (e *editor) open(name, text string) *editor {
	before, after, _ := strings.Cut(text, "‸")
	e.current, e.texts[name] = name, before+after
	e.cursor = position{strings.Count(before, "\n"), units(before[strings.LastIndex(before, "\n")+1:])}
	e.send(0, "textDocument/didOpen", object{"textDocument": object{"uri": uri(name), "text": before + after}})
	return e
}

func (e *editor) change(name string, at textRange, text string) {
	e.send(0, "textDocument/didChange", object{"textDocument": object{"uri": uri(name)}, "contentChanges": []object{{"range": at, "text": text}}})
}

// ask makes a request at the cursor. More parameters come as names and values in turn.
func ask[R any](e *editor, method string, more ...any) (result R) {
	params := object{"textDocument": object{"uri": uri(e.current)}, "position": e.cursor}
	for i := 0; i < len(more); i += 2 {
		params[more[i].(string)] = more[i+1]
	}
	if e.send(1, "textDocument/"+method, params); e.failed == nil {
		if err := json.Unmarshal(e.result, &result); err != nil {
			e.Fatal(err)
		}
	}
	return result
}

func edited(text string, edits []textEdit) string {
	file := &source.File{Text: text}
	fix := source.Fix{source.Span{File: file}.Before("")}
	for _, edit := range edits {
		fix = append(fix, spanOf(file, edit.Range).Replace(edit.NewText))
	}
	return fix.Apply().Text
}

func (e *editor) apply(edit workspaceEdit) {
	for uri, edits := range edit.Changes {
		e.texts[nameOf(uri)] = edited(e.texts[nameOf(uri)], edits)
	}
}

func (r textRange) String() string {
	return fmt.Sprintf("%d:%d-%d", r.Start.Line, r.Start.Character, r.End.Character)
}

func (l location) String() string { return nameOf(l.URI) + ":" + l.Range.String() }

func (d diagnostic) String() string {
	line, _, _ := strings.Cut(d.Message, "\n")
	return fmt.Sprint(d.Range, " ", line)
}

func expect(tb testing.TB, what string, got any, want string) {
	tb.Helper()
	if fmt.Sprint(got) != want {
		tb.Errorf("%s\n got: %v\nwant: %s", what, got, want)
	}
}
