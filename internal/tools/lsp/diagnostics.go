package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// findings are what shido check says of a document.
type findings struct {
	mistakes []*source.Diagnostic
	read     []string // the paths of the files that it requires or loads
}

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity int       `json:"severity"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

// Diagnose publishes the mistakes of each document that an edit has touched.
// What a cancelled call leaves undone, the next one does.
func (s *Server) Diagnose(ctx context.Context) {
	for _, path := range slices.Sorted(maps.Keys(s.documents)) {
		doc := s.documents[path]
		if doc.published || s.shutDown {
			continue
		}
		mistakes := s.mistakes(ctx, doc)
		if ctx.Err() != nil {
			return
		}
		shown := []diagnostic{}
		for _, mistake := range mistakes {
			if mistake.Span.File == doc.file || mistake.Severity == source.Error {
				shown = append(shown, s.diagnostic(doc, mistake))
			}
		}
		doc.published = true
		s.notify("textDocument/publishDiagnostics", object{"uri": doc.uri, "version": doc.version, "diagnostics": shown})
	}
}

func (s *Server) mistakes(ctx context.Context, doc *document) []*source.Diagnostic {
	if doc.findings == nil {
		found := s.examine(ctx, doc)
		if ctx.Err() != nil {
			return nil
		}
		doc.findings = &found
	}
	return doc.findings.mistakes
}

func (s *Server) examine(ctx context.Context, doc *document) (found findings) {
	start := source.Span{File: doc.file}
	defer func() {
		if panicked := recover(); panicked != nil {
			found.mistakes = append(found.mistakes, source.Errorf(start, "internal error in shido: %v", panicked))
		}
	}()
	if doc.isWXME() {
		found.mistakes = append(found.mistakes, source.Errorf(start, "this file is in DrRacket's own format, which shido runs but only DrRacket can edit").
			WithHint("in DrRacket, choose File > Save Other > Save Definitions As Text"))
		return found
	}
	program, err := engine.Survey(ctx, s.config(), doc.file)
	for _, file := range program.Files {
		found.read = append(found.read, s.pathOfFile(file))
	}
	if err != nil {
		found.mistakes = append(found.mistakes, source.Errorf(start, "shido gave up on checking this file: %v", err))
	} else {
		found.mistakes = check.Program(program)
	}
	return found
}

func (s *Server) diagnostic(doc *document, mistake *source.Diagnostic) diagnostic {
	at, lines, labels := mistake.Span, append([]string{mistake.Message}, mistake.Details...), mistake.Related
	if mistake.Hint != "" {
		lines = append(lines, "hint: "+mistake.Hint)
	}
	if at.File != doc.file {
		if at.Known() {
			lines[0] = filepath.Base(at.String()) + ": " + lines[0]
			labels = append([]source.Label{{Span: at, Text: mistake.Message}}, labels...)
		}
		at = standIn(doc, labels)
	}
	shown := diagnostic{Range: rangeOf(at), Severity: int(mistake.Severity) + 1, Source: "shido", Message: strings.Join(lines, "\n")}
	for _, label := range labels {
		if label.Span.InProgram() {
			shown.Related = append(shown.Related, related{s.locationOf(label.Span), label.Text})
		}
	}
	return shown
}

// standIn finds where to show a mistake that lies in another file: at a place
// that it marks in this one, or else at the string that names that file.
func standIn(doc *document, labels []source.Label) source.Span {
	at := source.Span{File: doc.file}
	if i := slices.IndexFunc(labels, func(label source.Label) bool { return label.Span.File == doc.file }); i >= 0 {
		return labels[i].Span
	}
	if len(labels) == 0 || !labels[0].Span.Known() {
		return at
	}
	name := filepath.Base(labels[0].Span.File.Name) + `"`
	doc.syntax().Root.Walk(func(node *tree.Node) bool {
		if at.End == 0 && node.Kind == token.String && strings.HasSuffix(node.Text(), name) {
			at = node.Span
		}
		return at.End == 0 && !node.IsComment()
	})
	return at
}
