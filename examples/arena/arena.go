// Package arena is the default game: ten mages in an open ring. Played by
// default bots, it is the reference workload of the benchmarks.
package arena

import "embed"

// Files holds the game, for ruleset.Load.
//
//go:embed *.yaml
var Files embed.FS
