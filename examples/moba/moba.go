// Package moba is a game of two teams and four heroes with minion waves and a winner.
// It needs no Go code.
package moba

import "embed"

// Files holds the game, for ruleset.Load.
//
//go:embed *.yaml heroes/*.yaml
var Files embed.FS
