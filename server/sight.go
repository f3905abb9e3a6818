package server

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// sight is which entities a client has been given.
type sight struct {
	// seen maps each to whether Mirror has an object for it. It is nil until the client has a player.
	seen      map[gas.EntityID]bool
	entering  []gas.EntityID
	destroyed []gas.EntityID
	first     bool // this tick's spawns are the client's first
	greeted   bool // its hello came in this tick
}

// consider brings a new entity into view.
func (p *Player) consider(id gas.EntityID) {
	e := p.room.world.Entity(id)
	if p.sight.seen != nil && e.Exists() {
		p.sight.seen[id] = p.room.server.config.Game.AssetIDs[e.Unit()] != 0
		p.sight.entering = append(p.sight.entering, id)
	}
}

// lose takes a despawned entity out of view.
func (p *Player) lose(id gas.EntityID) {
	if p.sight.seen[id] {
		p.sight.destroyed = append(p.sight.destroyed, id)
	}
	delete(p.sight.seen, id)
}

// look decides what the client is shown in this tick.
func (p *Player) look() {
	s := &p.sight
	if s.seen == nil && p.entity != 0 {
		s.seen, s.first = map[gas.EntityID]bool{}, true
		for e := range p.room.world.View().Entities() {
			p.consider(e.ID())
		}
	}
	if p.peer == nil {
		return
	}
	shown := s.entering
	if s.greeted {
		shown, s.greeted = slices.Sorted(maps.Keys(s.seen)), false
	}
	for _, id := range shown {
		p.peer.Show(id)
	}
}

// sendSpawns follows a stock server: the first spawns go between two markers, and the player's own after them.
func (p *Player) sendSpawns() (err error) {
	s := &p.sight
	if s.first {
		err = mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.ObjectSpawnStarted{})
	}
	for _, id := range s.entering {
		if id != p.entity {
			err = errors.Join(err, p.sendSpawn(id, 0))
		}
	}
	if s.first {
		err = errors.Join(err,
			mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.ObjectSpawnFinished{}),
			p.sendSpawn(p.entity, mirrorproto.FlagOwned|mirrorproto.FlagLocalPlayer))
	}
	s.entering, s.first = s.entering[:0], false
	return err
}

func (p *Player) sendSpawn(id gas.EntityID, flags mirrorproto.SpawnFlags) error {
	if !p.sight.seen[id] {
		return nil
	}
	e := p.room.world.Entity(id)
	at, facing := e.Position(), e.Facing()
	sin, cos := math.Sincos(math.Atan2(facing.X.Float64(), facing.Z.Float64()) / 2)
	return mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.Spawn{
		NetID: uint32(id), Flags: flags, AssetID: p.room.server.config.Game.AssetIDs[e.Unit()],
		Position: mirrorproto.Vector3{X: float32(at.X.Float64()), Y: float32(at.Y.Float64()), Z: float32(at.Z.Float64())},
		Rotation: mirrorproto.Quaternion{Y: float32(sin), W: float32(cos)},
		Scale:    mirrorproto.Vector3{X: 1, Y: 1, Z: 1},
	})
}

func (p *Player) sendDestroys() (err error) {
	for _, id := range p.sight.destroyed {
		err = errors.Join(err, mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.ObjectDestroy{NetID: uint32(id)}))
	}
	p.sight.destroyed = p.sight.destroyed[:0]
	return err
}
