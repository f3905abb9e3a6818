package admin

import (
	"cmp"
	"maps"
	"net/http"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/server"
)

const maxReason = 256 // bytes

type entitySummary struct {
	Entity gas.EntityID `json:"entity"`
	Unit   string       `json:"unit"`
	Team   string       `json:"team,omitempty"`
	Dead   bool         `json:"dead,omitempty"`
	// Only those with a motor have these.
	Position    *point  `json:"position,omitempty"`
	Destination *point  `json:"destination,omitempty"`
	Path        []point `json:"path,omitempty"`
	Walking     bool    `json:"walking,omitempty"`
	// Only players have these.
	Name    string `json:"name,omitempty"`
	Player  string `json:"player,omitempty"`
	Address string `json:"address,omitempty"`
	Away    bool   `json:"away,omitempty"`
}

// point is x, y and z.
type point [3]attributes.Value

func pointOf(v gas.Vec) point { return point{v.X, v.Y, v.Z} }

func (s *entitySummary) addWalk(e gas.AbilitySystemComponent) {
	s.Position, s.Walking = new(pointOf(e.Position())), e.Walking()
	if destination, ok := e.Destination(); ok {
		s.Destination = new(pointOf(destination))
	}
	for _, waypoint := range e.AppendPath(nil) {
		s.Path = append(s.Path, pointOf(waypoint.Position))
	}
}

func entitiesOf(room *server.Room) []entitySummary {
	players := map[gas.EntityID]*server.Player{}
	for p := range room.Players() {
		players[p.Entity()] = p
	}
	entities := []entitySummary{}
	for e := range room.World().View().Entities() {
		if e.OfMatch() {
			continue
		}
		summary := entitySummary{Entity: e.ID(), Unit: e.Unit(), Team: e.Team(), Dead: e.Dead()}
		if e.HasMotor() {
			summary.addWalk(e)
		}
		if p := players[e.ID()]; p != nil {
			summary.Name = p.Name()
			summary.Player = p.Identity().Player
			summary.Address = p.Address()
			summary.Away = !p.Connected()
		}
		entities = append(entities, summary)
	}
	return entities
}

// clientSummary is a client that has no entity.
type clientSummary struct {
	Name    string `json:"name,omitempty"`
	Player  string `json:"player,omitempty"`
	Address string `json:"address"`
	Away    bool   `json:"away,omitempty"`
}

func clientsOf(room *server.Room) (clients []clientSummary) {
	for p := range room.Clients() {
		if !room.World().Entity(p.Entity()).Exists() {
			clients = append(clients, clientSummary{Name: p.Name(), Player: p.Identity().Player, Address: p.Address(), Away: !p.Connected()})
		}
	}
	return clients
}

// subject is whom a request is about: an entity, or a client by the id of its login or by its address.
type subject struct {
	entity          gas.EntityID
	player, address string
}

// read takes the subject and more from a body.
func (s *subject) read(w http.ResponseWriter, r *http.Request, more fields) error {
	more["entity"], more["player"], more["address"] = &s.entity, &s.player, &s.address
	if err := more.read(w, r); err != nil {
		return err
	}
	given := slices.DeleteFunc([]bool{s.entity != 0, s.player != "", s.address != ""}, func(set bool) bool { return !set })
	if len(given) != 1 {
		return failf(http.StatusBadRequest, `give either "entity" or "player", or else "address"`)
	}
	return nil
}

func (s *subject) is(p *server.Player) bool {
	switch {
	case s.entity != 0:
		return p.Entity() == s.entity
	case s.player != "":
		return p.Identity().Player == s.player
	}
	return p.Address() == s.address
}

func (s *subject) findClient(room *server.Room) (*server.Player, error) {
	entity, p, err := s.find(room)
	if p == nil {
		return nil, cmp.Or(err, failf(http.StatusUnprocessableEntity, "entity %d is not a player", entity))
	}
	return p, nil
}

// find runs on the room's goroutine. The player is nil for an NPC.
func (s *subject) find(room *server.Room) (gas.EntityID, *server.Player, error) {
	var ids []string
	for p := range room.Clients() {
		if s.is(p) {
			return p.Entity(), p, nil
		}
		if id := p.Identity().Player; id != "" {
			ids = append(ids, id)
		}
	}
	switch {
	case s.player != "":
		return 0, nil, failf(http.StatusNotFound, "the room has no player %q%s", s.player, suggest.Nearest(s.player, ids))
	case s.address != "":
		return 0, nil, failf(http.StatusNotFound, "the room has no client at %q", s.address)
	case !room.World().Entity(s.entity).Exists():
		return 0, nil, failf(http.StatusNotFound, "the room has no entity %d", s.entity)
	}
	return s.entity, nil, nil
}

func kick(w http.ResponseWriter, r *http.Request, room *server.Room) error {
	var whom subject
	var reason string
	if err := whom.read(w, r, fields{"reason": &reason}); err != nil {
		return err
	}
	if len(reason) > maxReason {
		return failf(http.StatusBadRequest, `field "reason" is longer than %d bytes`, maxReason)
	}
	return command(w, r, room, func() error {
		p, err := whom.findClient(room)
		if err == nil {
			p.Kick(cmp.Or(reason, "an operator removed you from the room"))
		}
		return err
	})
}

// applyEffect queues an input like any other, so the room's log has it and a replay repeats it.
func applyEffect(w http.ResponseWriter, r *http.Request, room *server.Room) error {
	var whom subject
	var a gas.Application
	if err := whom.read(w, r, fields{"effect": &a.Effect, "source": &a.Source, "level": &a.Level, "values": &a.Values}); err != nil {
		return err
	}
	if err := checkNames(&a, (*rules.Sealed)(room.Game().Rules).Full()); err != nil {
		return err
	}
	var tick gas.Tick
	err := ask(r.Context(), room, func() (err error) {
		if a.Target, _, err = whom.find(room); err != nil {
			return err
		}
		if err := room.World().Apply(a); err != nil {
			return unprocessable(err)
		}
		tick = room.World().Tick() + 1
		return nil
	})
	if err == nil {
		room.Logger().Info("the admin API applies an effect", "effect", a.Effect, "entity", a.Target, "tick", int64(tick))
		writeJSON(w, http.StatusAccepted, map[string]any{"entity": a.Target, "tick": tick})
	}
	return err
}

func checkNames(a *gas.Application, game *rules.Rules) error {
	if a.Effect == "" {
		return failf(http.StatusBadRequest, `field "effect" is missing`)
	}
	if _, ok := game.EffectByName[a.Effect]; !ok {
		return failf(http.StatusUnprocessableEntity, "the room's game has no effect %q%s",
			a.Effect, suggest.Nearest(a.Effect, slices.Collect(maps.Keys(game.EffectByName))))
	}
	for _, name := range slices.Sorted(maps.Keys(a.Values)) {
		if !slices.Contains(game.CallerValues, name) {
			return failf(http.StatusUnprocessableEntity, "the room's game has no caller value %q%s", name, suggest.Nearest(name, game.CallerValues))
		}
	}
	return nil
}
