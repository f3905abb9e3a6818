package server

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
)

// follow takes in what the world has done in a step.
func (objs *objects) follow(events []gas.Event) {
	r := objs.room
	for i := range events {
		switch ev := &events[i]; ev.Kind {
		case gas.EntityAdded:
			if e := r.world.Entity(ev.Entity); e.Exists() && !e.OfMatch() {
				objs.addEntity(e)
			}
			if ev.Other != 0 {
				r.scenes.adopt(ev.Entity, ev.Other)
			}
		case gas.EntityRemoved:
			if o := r.Object(ev.Entity); o != nil {
				objs.remove(o)
			}
		case gas.Teleported:
			if o := r.Object(ev.Entity); o != nil {
				o.body.Teleported(ev)
			}
		}
	}
	objs.followTeams()
	r.scenes.sweep()
	objs.moved = r.world.AppendMoved(objs.moved[:0])
	for _, id := range objs.moved {
		if o := r.Object(id); o != nil {
			o.body.Moved()
		}
	}
}

// addEntity makes the object of an entity that has just spawned.
func (objs *objects) addEntity(e gas.AbilitySystemComponent) {
	r := objs.room
	o := objs.newObject(e.Unit(), r.Game().UnitPrefabs[e.Unit()])
	s := &o.subject
	s.ID, s.Team = e.ID(), e.Team()
	s.Entity = r.engine().Entity(e.ID())
	s.Position = (*gas.Vec)(&s.Entity.Position)
	s.Rotation = wire.Rotation(e.Facing())
	if placed := objs.placed[e.ID()]; placed != nil {
		delete(objs.placed, e.ID())
		s.Prefab, s.Settings = r.catalog.prefabs[placed.Name], r.Game().Replication[placed.Name]
		s.Rotation, s.Scale = placed.Rotation, placed.Scale
	}
	if r.hooks.Think[o.name] != nil {
		objs.thinkers = append(objs.thinkers, o)
	}
	objs.addMind(o)
	objs.add(o, r.players.spawning[o.ID()])
}

// noteTeams comes before a Step, and notes whose team it will change.
func (objs *objects) noteTeams() {
	inputs := objs.room.engine().Inputs
	for i := range inputs {
		if inputs[i].Kind == core.InputTeam {
			objs.teamChanges = append(objs.teamChanges, inputs[i].Subject)
		}
	}
}

func (objs *objects) followTeams() {
	r := objs.room
	if len(objs.teamChanges) > 0 {
		for _, e := range r.engine().Changed {
			if e.Summoner != 0 { // it may have gone with its summoner
				objs.teamChanges = append(objs.teamChanges, e.ID)
			}
		}
	}
	for _, id := range objs.teamChanges {
		o, team := r.Object(id), r.world.Entity(id).Team()
		if o == nil {
			continue
		}
		o.subject.SetTeam(team)
		if p := o.player; p != nil {
			p.setRole(lobby.Role{Unit: p.Unit(), Team: team})
		}
	}
	objs.teamChanges = nil
}
