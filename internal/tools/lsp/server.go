// Package lsp is a language server. It expands programs, and never runs one.
//
// A Server takes and gives whole JSON messages and starts no goroutine, so it
// fits any transport, a browser's too. Serve puts one on a pair of streams.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/engine"
)

// A Server serves one editor, from one goroutine at a time.
type Server struct {
	Base engine.Config // may choose the language and the names that programs are read with

	files   files.System
	version string
	send    func(message []byte)

	roots     []string             // the folders that the editor has open
	documents map[string]*document // by path
	memo      engine.Memo
	markdown  bool // the editor shows it

	started, shutDown, exited bool
}

// New makes a Server that reads files from a system, and gives each of its messages to send.
func New(system files.System, version string, send func(message []byte)) *Server {
	return &Server{files: system, version: version, send: send, documents: map[string]*document{}, memo: engine.Memo{}}
}

// Handle deals with one message, and answers it if it is a request. Call
// Diagnose when no more messages wait.
func (s *Server) Handle(ctx context.Context, data []byte) {
	var m message
	switch err := json.Unmarshal(data, &m); {
	case errors.As(err, new(*json.SyntaxError)):
		s.answer(nil, nil, &failure{parseError, "the message is not JSON: " + err.Error()})
	case err != nil, m.Method == "" && m.Result == nil && m.Error == nil:
		s.answer(m.ID, nil, &failure{invalidRequest, "the message is no request, answer or notification"})
	case m.Method == "": // an answer, of which none is awaited
	case m.ID == nil:
		if _, err := s.call(context.WithoutCancel(ctx), m); err != nil && err.Code == internalError {
			s.notify("window/logMessage", object{"type": 1, "message": err.Message})
		}
	default:
		result, err := s.call(ctx, m)
		s.answer(m.ID, result, err)
	}
}

func (s *Server) call(ctx context.Context, m message) (result any, failed *failure) {
	defer func() {
		if panicked := recover(); panicked != nil {
			failed = &failure{internalError, fmt.Sprint("internal error in shido: ", panicked)}
		}
	}()
	handle := s.handlerFor(m.Method)
	switch {
	case m.Method == "exit":
		s.exited = true
		return nil, nil
	case !s.started && m.Method != "initialize":
		return nil, &failure{notInitialized, "initialize must come first"}
	case s.shutDown:
		return nil, &failure{invalidRequest, "the server has been shut down"}
	case m.Method == "shutdown":
		s.shutDown = true
		return nil, nil
	case handle == nil:
		return nil, &failure{methodNotFound, "shido does not have " + m.Method}
	}
	err := ctx.Err()
	if err == nil {
		result, err = handle(ctx, m.Params)
	}
	switch {
	case ctx.Err() != nil:
		return nil, &failure{requestCancelled, "the request was cancelled"}
	case err != nil && !errors.As(err, &failed):
		return nil, &failure{requestFailed, err.Error()}
	}
	return result, failed
}

type handler func(ctx context.Context, params json.RawMessage) (any, error)

func (s *Server) handlerFor(method string) handler {
	switch method {
	case "initialize":
		return request(s.initialize)
	case "textDocument/didOpen":
		return notification(s.didOpen)
	case "textDocument/didChange":
		return notification(s.didChange)
	case "textDocument/didClose":
		return notification(s.didClose)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		return notification(s.filesChanged)
	case "workspace/symbol":
		return request(s.workspaceSymbols)
	case "textDocument/codeAction":
		return about(s, s.codeActions)
	case "textDocument/hover":
		return about(s, s.hover)
	case "textDocument/signatureHelp":
		return about(s, s.signatureHelp)
	case "textDocument/completion":
		return about(s, s.complete)
	case "textDocument/definition":
		return about(s, s.definition)
	case "textDocument/references":
		return about(s, s.references)
	case "textDocument/documentHighlight":
		return about(s, s.highlights)
	case "textDocument/prepareRename":
		return about(s, s.prepareRename)
	case "textDocument/rename":
		return about(s, s.rename)
	case "textDocument/documentSymbol":
		return about(s, documentSymbols)
	case "textDocument/formatting", "textDocument/rangeFormatting":
		return about(s, s.format)
	case "textDocument/onTypeFormatting":
		return about(s, indentLine)
	case "textDocument/semanticTokens/full":
		return about(s, s.semanticTokens)
	}
	return nil
}

func request[P, R any](handle func(context.Context, P) (R, error)) handler {
	return func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, &failure{invalidParams, "the parameters are faulty: " + err.Error()}
		}
		return handle(ctx, params)
	}
}

func notification[P any](handle func(P)) handler {
	return request(func(_ context.Context, params P) (*struct{}, error) {
		handle(params)
		return nil, nil
	})
}

// about makes the handler of a request about a place in an open document.
func about[R any](s *Server, handle func(context.Context, query) (R, error)) handler {
	return request(func(ctx context.Context, params queryParams) (result R, err error) {
		doc := s.documents[s.pathOf(params.TextDocument.URI)]
		if doc == nil {
			return result, &failure{invalidParams, "no document is open at " + params.TextDocument.URI}
		}
		if doc.isWXME() {
			return result, nil
		}
		return handle(ctx, doc.query(params))
	})
}

func (s *Server) initialize(_ context.Context, params initializeParams) (object, error) {
	for _, folder := range append(params.WorkspaceFolders, resource{URI: params.RootURI}) {
		if folder.URI != "" {
			s.roots = append(s.roots, s.pathOf(folder.URI))
		}
	}
	s.started, s.markdown = true, params.showsMarkdown()
	const incremental = 2
	return object{
		"serverInfo": object{"name": "shido", "version": s.version},
		"capabilities": object{
			"textDocumentSync":                 object{"openClose": true, "change": incremental, "save": true},
			"codeActionProvider":               true,
			"hoverProvider":                    true,
			"signatureHelpProvider":            object{"triggerCharacters": []string{" "}},
			"completionProvider":               object{},
			"definitionProvider":               true,
			"referencesProvider":               true,
			"documentHighlightProvider":        true,
			"renameProvider":                   object{"prepareProvider": true},
			"documentSymbolProvider":           true,
			"workspaceSymbolProvider":          true,
			"documentFormattingProvider":       true,
			"documentRangeFormattingProvider":  true,
			"documentOnTypeFormattingProvider": object{"firstTriggerCharacter": "\n", "moreTriggerCharacter": []string{")", "]"}},
			"semanticTokensProvider":           object{"full": true, "legend": object{"tokenTypes": tokenTypes, "tokenModifiers": tokenModifiers}},
		},
	}, nil
}

func (s *Server) answer(id json.RawMessage, result any, failed *failure) {
	if failed != nil {
		s.write(object{"id": id, "error": failed})
	} else {
		s.write(object{"id": id, "result": result})
	}
}

func (s *Server) notify(method string, params object) {
	s.write(object{"method": method, "params": params})
}

func (s *Server) write(m object) {
	m["jsonrpc"] = "2.0"
	data, _ := json.Marshal(m) // it holds only strings, numbers and their containers
	s.send(data)
}
