// Embed is a game server with Go code of its own: hunters against an ogre,
// with a scoreboard and chat. docs/embedding.md explains it.
package main

import (
	"embed"
	"os"

	"github.com/gasmirror/gasmirror/server/host"
)

//go:embed game.yaml
var files embed.FS

var game = host.Program{Game: files, Extensions: extensions, Hooks: hooks, Behaviours: behaviours, Handlers: handlers}

func main() { host.Main(withModes(game, os.Stdout)) }
