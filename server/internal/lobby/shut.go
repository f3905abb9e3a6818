package lobby

import "fmt"

// Shut says whether the room turns away all who have not played in it, as its match may.
func (r *Room) Shut(shut bool) {
	r.lobby.mu.Lock()
	defer r.lobby.mu.Unlock()
	r.shut = shut
}

// shutsOut takes a player's id, which may be empty.
func (r *Room) shutsOut(player string) bool {
	m := r.roster.members[player]
	return r.shut && (m == nil || !m.played)
}

func (r *Room) errShut() error { return fmt.Errorf("the match in room %q has begun", r.name) }
