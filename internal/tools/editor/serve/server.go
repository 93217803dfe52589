// Package serve puts the editor's page behind a server on loopback.
package serve

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/shido-scheme/shido/internal/tools/editor"
)

// largestMessage leaves room for some files of the largest size.
const largestMessage = 64 << 20

// A Server answers only requests that name its own address, and whose path starts with its token.
type Server struct {
	host, token string
	page        fs.FS
	setup       editor.Setup
	converse    func(send func([]byte)) *editor.Conversation

	http     *http.Server
	listener net.Listener
	stop     context.CancelFunc
	release  func() error // may be nil
}

// start listens on the first of the ports that is free, or else on any.
func (s *Server) start(ports ...int) error {
	port := append(ports, 0)[0]
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil && port != 0 {
		return s.start(ports[1:]...)
	} else if err != nil {
		return err
	}
	s.host, s.token = listener.Addr().String(), rand.Text()
	ctx, stop := context.WithCancel(context.Background())
	s.listener, s.stop = listener, stop
	s.http = &http.Server{
		Handler: http.HandlerFunc(s.answer), ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	go s.http.Serve(listener) //nolint:errcheck // it ends only with Close
	return nil
}

// Address gives the page's address, which holds the token.
func (s *Server) Address() string { return fmt.Sprintf("http://%s/%s/", s.host, s.token) }

// Close ends every conversation.
func (s *Server) Close() {
	s.stop()
	_, _ = s.http.Close(), s.listener.Close() // Serve may not have taken it yet
	if s.release != nil {
		_ = s.release()
	}
}

// contentTypes are not left to the system, since Windows often has a wrong one for scripts.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".json": "application/json", ".svg": "image/svg+xml", ".wasm": "application/wasm", ".bin": "application/octet-stream", ".txt": "text/plain; charset=utf-8",
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "frame-ancestors 'none'") // the page's own policy cannot say this
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	token, name, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	switch {
	case r.Host != s.host, origin != "" && origin != "http://"+s.host, subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 0:
		http.Error(w, "This address is wrong or out of date. Use the one that shido printed when it started.", http.StatusForbidden)
	case r.Method != http.MethodGet:
		http.Error(w, "Only GET is served.", http.StatusMethodNotAllowed)
	case !hasSlash:
		http.Redirect(w, r, s.Address(), http.StatusFound)
	case name == "socket":
		s.talk(w, r)
	case name == "setup.json":
		header.Set("Content-Type", contentTypes[".json"])
		_ = json.NewEncoder(w).Encode(s.setup) // the page has gone
	default:
		s.sendFile(w, r, name)
	}
}

func (s *Server) sendFile(w http.ResponseWriter, r *http.Request, name string) {
	if name == "" {
		name = "index.html"
	}
	content, err := fs.ReadFile(s.page, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(content) // the page has gone
}

func (s *Server) talk(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer socket.CloseNow() //nolint:errcheck // nobody is left to tell
	socket.SetReadLimit(largestMessage)
	conversation := s.converse(func(message []byte) {
		_ = socket.Write(r.Context(), websocket.MessageText, message) // the next Read fails too
	})
	defer conversation.Close()
	for {
		_, message, err := socket.Read(r.Context())
		if err != nil {
			return
		}
		conversation.Handle(message)
	}
}
