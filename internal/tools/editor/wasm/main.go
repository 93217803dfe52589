//go:build js

// Wasm is shido in a browser's worker, behind the editor's page. It calls the
// worker's shidoSend with each message, and gives it shidoHandle.
package main

import (
	"runtime/debug"
	"syscall/js"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/editor"
)

// memory is what a program may keep alive. A small laptop must survive twice that.
const memory = 256 << 20

func main() {
	// Collecting is slow here, so garbage may gather until memory runs short.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(2 * memory)

	var conversation *editor.Conversation
	folder := newFolder(func(name string, content []byte) {
		editor.Tell(conversation, "file", editor.File{Name: name, Bytes: content})
	})
	config := engine.Config{Host: native.Host{Files: folder}, Limits: meter.Limits{Memory: memory}}
	conversation = editor.New(config, func(message []byte) { js.Global().Call("shidoSend", string(message)) })
	editor.Hear(conversation, "file", func(file editor.File) { folder.Put(file.Name, file.Bytes) })
	js.Global().Set("shidoHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		conversation.Handle([]byte(args[0].String()))
		return nil
	}))
	select {}
}
