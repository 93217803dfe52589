//go:build js

// Wasm is shido in a browser's worker, behind the editor's page. It calls the
// worker's shidoSend with each message, and gives it shidoHandle. Its one argument
// is the site's rules, as JSON.
package main

import (
	"cmp"
	"encoding/json"
	"log"
	"os"
	"runtime/debug"
	"syscall/js"

	"github.com/shido-scheme/shido/internal/tools/editor"
)

// memory is what a program may keep alive, by default. A small laptop must survive twice that.
const memory = 256 << 20

func main() {
	var rules editor.Rules
	if err := json.Unmarshal([]byte(os.Args[1]), &rules); err != nil {
		log.Fatal(err)
	}
	rules.Limits.Memory = cmp.Or(rules.Limits.Memory, memory)

	// Collecting is slow here, so garbage may gather until memory runs short.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(2 * max(memory, rules.Limits.Memory))

	var conversation *editor.Conversation
	folder := newFolder(func(name string, content []byte) {
		editor.Tell(conversation, "file", editor.File{Name: name, Bytes: content})
	})
	conversation = editor.New(folder, rules, func(message []byte) { js.Global().Call("shidoSend", string(message)) })
	editor.Hear(conversation, "file", func(file editor.File) { folder.Put(file.Name, file.Bytes) })
	js.Global().Set("shidoHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		conversation.Handle([]byte(args[0].String()))
		return nil
	}))
	select {}
}
