package replica

import "time"

// LacksLevels reports whether its client has said hello, and has yet to say that it has the game's levels.
func (v *Viewer) LacksLevels() bool { return v.peer != nil && v.peer.LacksLevels() }

// Stalled returns for how long such a client has not got on with them.
func (v *Viewer) Stalled() time.Duration {
	if v.peer == nil {
		return 0
	}
	return v.peer.Stalled()
}
