// Package classic is the example game of GASify, a Unity ability system, as gasmirror's game files.
package classic

import "embed"

// Files holds the game, for ruleset.Load.
//
//go:embed *.yaml
var Files embed.FS
