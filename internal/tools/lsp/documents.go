package lsp

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/tree"
	"github.com/shido-scheme/shido/internal/read/wxme"
)

// A document is a file that the editor has open, and what has been worked out about it.
type document struct {
	uri     string
	version int
	file    *source.File // its name is the path, and every line ends with a newline alone
	usesCR  bool         // in the editor, lines end with CRLF

	tree      *tree.Tree
	index     *index
	findings  *findings
	published bool
}

// A query is a request about a document.
type query struct {
	queryParams
	doc *document
	at  source.Span // the cursor, the selection, or else the whole text
}

func (d *document) query(params queryParams) query {
	at := source.Span{File: d.file, End: len(d.file.Text)}
	if params.Range != nil {
		at = spanOf(d.file, *params.Range)
	} else if params.Position != nil {
		at = spanOf(d.file, textRange{*params.Position, *params.Position})
	}
	return query{params, d, at}
}

func (d *document) syntax() *tree.Tree {
	if d.tree == nil {
		d.tree = tree.Read(d.file)
	}
	return d.tree
}

func (d *document) isWXME() bool { return wxme.Detect(d.file.Text) }

func (d *document) forget() { d.index, d.findings, d.published = nil, nil, false }

// plain gives a text with the line ends that the reader sees. No position changes by that.
func (d *document) plain(text string) string {
	d.usesCR = d.usesCR || strings.Contains(text, "\r\n")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func (s *Server) didOpen(params documentParams) {
	opened := params.TextDocument
	if opened.URI == "" {
		return
	}
	doc := &document{uri: opened.URI, version: opened.Version}
	doc.file = &source.File{Name: s.pathOf(opened.URI), Text: doc.plain(strings.TrimPrefix(opened.Text, "\uFEFF"))}
	s.documents[doc.file.Name] = doc
	s.filesChanged(params) // a require that failed may now find this one
}

func (s *Server) didChange(params documentParams) {
	path := s.pathOf(params.TextDocument.URI)
	doc := s.documents[path]
	if doc == nil {
		return
	}
	for _, change := range params.ContentChanges {
		replaced := doc.query(queryParams{Range: change.Range}).at
		doc.file = source.Fix{replaced.Replace(doc.plain(change.Text))}.Apply()
	}
	doc.version, doc.tree = params.TextDocument.Version, nil
	for _, other := range s.documents {
		if other == doc || other.findings == nil || slices.Contains(other.findings.read, path) {
			other.forget()
		}
	}
}

func (s *Server) didClose(params documentParams) {
	clear(s.memo)
	delete(s.documents, s.pathOf(params.TextDocument.URI))
	s.notify("textDocument/publishDiagnostics", object{"uri": params.TextDocument.URI, "diagnostics": []diagnostic{}})
	s.filesChanged(params)
}

func (s *Server) filesChanged(documentParams) {
	for _, doc := range s.documents {
		doc.forget()
	}
}

// The limits of one expansion. They count steps, since under wasm no clock can stop one.
const (
	maxSteps  = 50_000_000
	maxMemory = 32 << 20 // which sets how soon a macro that never stops is given up
)

// config gives settings under which programs can only be read, with the open
// documents and any drafts in place of the saved files.
func (s *Server) config(drafts ...*source.File) engine.Config {
	texts := map[string]string{}
	for path, doc := range s.documents {
		texts[path] = doc.file.Text
	}
	for _, draft := range drafts {
		texts[s.pathOfFile(draft)] = draft.Text
	}
	config := s.Base
	config.Host = native.Host{Files: files.Overlay(s.files, texts)}
	config.Memo, config.Limits = s.memo, meter.Limits{Steps: maxSteps, Memory: maxMemory}
	return config
}
