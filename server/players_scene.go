package server

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// leaveScene comes before the room's objects are destroyed for another scene.
func (ps *players) leaveScene() {
	for _, p := range ps.all {
		if !p.survivesScene() {
			ps.removeBody(p)
		}
	}
	for _, p := range ps.all {
		if !p.isEntity() {
			ps.cancelSpawn(p)
		}
		p.viewer.LeaveScene(survives)
		p.viewer.LookFrom(nil)
		p.session.ForgetScene()
		p.ready, p.watches = false, p.body != nil
	}
}

func (p *Player) survivesScene() bool {
	if p.body == nil || !p.body.survives {
		return false
	}
	beingReplaced := p.isEntity() && p.next.pending()
	return beingReplaced || !p.body.destroyed()
}

// enterScene puts the players that have survived at the new scene's starts.
func (ps *players) enterScene() {
	for _, p := range ps.all {
		if p.next.waiting {
			p.next.atStart = true
		} else if p.Entity() != 0 {
			p.putAtStart()
		}
	}
}

// putAtStart also has it respawn there. An entity that has been destroyed is passed over.
func (p *Player) putAtStart() {
	start := p.renewRespawnPoint()
	_ = p.room.world.Teleport(p.Entity(), start.Position, start.Facing)
}

func (p *Player) renewRespawnPoint() ruleset.Start {
	start := p.room.NextStart(p.Team())
	_ = p.room.world.SetRespawnPoint(p.Entity(), start.Position, start.Facing)
	return start
}

// unloadScene takes away the players that go with an additive scene, and has nobody respawn at its starts.
func (ps *players) unloadScene(scene *loadedScene) {
	for _, p := range ps.all {
		if p.body != nil && !p.body.survives && !p.next.pending() && slices.Contains(scene.placed, p.body.ID()) {
			ps.removeBody(p)
		} else if slices.ContainsFunc(scene.Starts, p.respawnsAt) {
			p.renewRespawnPoint()
		}
	}
}

// respawnsAt leaves out the height, which the ground may have changed.
func (p *Player) respawnsAt(start ruleset.Start) bool {
	e := p.room.engine().Entity(p.Entity())
	if e == nil {
		return false
	}
	home := e.Private.Home.Position
	return home.X == start.Position.X && home.Z == start.Position.Z
}
