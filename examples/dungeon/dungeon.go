// Package dungeon is a co-op game for four classes, with monsters that think,
// a lever, spawners, loot and a boss. It needs no Go code.
package dungeon

import "embed"

// Files holds the game, for ruleset.Load.
//
//go:embed *.yaml heroes/*.yaml level/*.obj
var Files embed.FS
