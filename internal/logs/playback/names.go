package playback

import (
	"cmp"
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// keptNames is how many of those who left are still known, at least. Their projectiles and effects outlast them.
const keptNames = 1024

// names remembers the latest to leave.
type names struct {
	newer, older map[core.EntityID]string
}

func (n *names) of(id core.EntityID) string { return cmp.Or(n.newer[id], n.older[id]) }

func (n *names) keep(id core.EntityID, name string) {
	if n.newer == nil || len(n.newer) == keptNames {
		n.newer, n.older = map[core.EntityID]string{}, n.newer
	}
	n.newer[id] = name
}

// follow takes an entry that w has yet to run.
func (n *names) follow(e *record.Entry, w *core.World) {
	for i := range e.Inputs {
		if in := &e.Inputs[i]; in.Kind == core.InputDespawn && n.of(in.Subject) == "" && w.Entity(in.Subject) != nil {
			n.keep(in.Subject, unitName(w, in.Subject))
		}
	}
	for i := range e.Notes {
		if note := &e.Notes[i]; note.Kind == record.Left {
			n.keep(note.Entity, note.Text)
		}
	}
}

func unitName(w *core.World, id core.EntityID) string {
	if e := w.Entity(id); e != nil {
		return fmt.Sprintf("%s %d", w.Rules.Units[e.Unit].Name, id)
	}
	return fmt.Sprintf("entity %d", id)
}

// Name returns a player's display name, or else something like "Turret 3".
func (p *Player) Name(id core.EntityID) string {
	if name := cmp.Or(p.Players()[id], p.names.of(id)); name != "" {
		return name
	}
	return unitName(p.log.World(), id)
}
