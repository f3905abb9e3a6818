// Package version says which gasmirror this is.
package version

import (
	"cmp"
	"runtime/debug"
)

// GameFormat is the newest version of the game's files that this release reads.
const GameFormat = 1

// The linker sets these where Go cannot see the repository, as in the Dockerfile.
var release, commit string

// Build returns the release, or "devel", and the commit, or "" if it is not known.
func Build() (string, string) {
	var stampedRelease, stampedCommit string
	if info, ok := debug.ReadBuildInfo(); ok {
		if info.Main.Version != "(devel)" {
			stampedRelease = info.Main.Version
		}
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				stampedCommit = setting.Value
			}
		}
	}
	return cmp.Or(release, stampedRelease, "devel"), cmp.Or(commit, stampedCommit)
}
