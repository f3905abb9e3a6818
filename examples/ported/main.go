// Command ported is the server of the small Mirror project that docs/porting.md takes across.
package main

import (
	"embed"

	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/host"
)

//go:embed *.yaml
var game embed.FS

//go:generate go run github.com/gasmirror/gasmirror/cmd/gasmirror generate .

func main() {
	host.Main(host.Program{Game: game, Behaviours: Behaviours, Hooks: hooks, Handlers: handlers})
}

var (
	hooks    = server.Hooks{Tick: pickUp}
	handlers = []behaviour.Handler[server.Caller]{behaviour.OnCall(Purse.CmdDrop, drop)}
)
