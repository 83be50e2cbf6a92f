//go:build js && hosted

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"syscall/js"

	"github.com/alea-chess/alea/protocol/web/internal/api"
)

// host is the JavaScript in shared/host, which starts this program in a worker.
var host = js.Global().Get("aleaHost")

func warn(text string) { host.Call("reply", 0, "warning", text) }

// handler answers a request. It returns its last message, and may send others before.
type handler func(ctx context.Context, route string, body []byte, send func(any)) (any, error)

// serve answers requests for ever, each in a goroutine of its own.
func serve(handle handler) {
	stops := map[int]context.CancelFunc{} // there is one thread
	host.Set("call", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		id, route, body := arguments[0].Int(), arguments[1].String(), []byte(arguments[2].String())
		ctx, stop := context.WithCancel(context.Background())
		stops[id] = stop
		go func() {
			defer delete(stops, id)
			defer stop()
			answer(ctx, handle, route, body, func(kind, text string) { host.Call("reply", id, kind, text) })
		}()
		return nil
	}))
	host.Set("stop", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		if stop := stops[arguments[0].Int()]; stop != nil {
			stop()
		}
		return nil
	}))
	select {}
}

func answer(ctx context.Context, handle handler, route string, body []byte, reply func(kind, text string)) {
	send := func(kind string, message any) {
		text, err := json.Marshal(message)
		if err != nil {
			panic(err)
		}
		reply(kind, string(text))
	}
	// As in an HTTP server, a fault in one request must not end the others.
	defer func() {
		if fault := recover(); fault != nil {
			debug.PrintStack()
			send("error", api.NewFailure(api.Internal.Mark(fmt.Errorf("the engine failed: %v", fault))))
		}
	}()
	last, err := handle(ctx, route, body, func(message any) { send("more", message) })
	if err != nil {
		send("error", api.NewFailure(err))
		return
	}
	send("last", last)
}
