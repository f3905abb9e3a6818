package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
)

// changeEvery bounds how often a client may change its unit, since everyone is sent each new one.
const changeEvery = time.Second

// advance acts on a client's Ready and AddPlayer, once they hold for this room's scene and it has the levels.
func (p *Player) advance() error {
	r := p.room
	if p.transfer != nil {
		return nil
	}
	if !p.ready {
		scenes := r.scenes.wanted.Load()
		p.session.Introduce(scenes)
		if p.session.ReadyIn(scenes) && !p.arrival.Awaited() && !p.viewer.LacksLevels() {
			p.becomeReady()
		}
	}
	if !p.ready || !p.asked || p.transfer != nil {
		return nil
	}
	p.asked = false
	return r.players.addPlayer(p)
}

func (p *Player) becomeReady() {
	r := p.room
	p.ready, p.presence = true, present
	p.viewer.Start()
	if p.watches || r.Game().Spectators {
		p.watch()
	}
	if p.readyIn == r.scenes.changes {
		return // it has only connected again
	}
	p.readyIn = r.scenes.changes
	if r.hooks.Ready != nil {
		r.hooks.Ready(r, p)
	}
}

// watch has the client sent the room's objects whenever it is ready, until the scene changes.
func (p *Player) watch() {
	p.watches = true
	if p.ready {
		p.viewer.Watch()
	}
}

// takeChoose answers a client that asks for a unit.
func (p *Player) takeChoose(body []byte, now time.Duration) error {
	unit, err := wire.ParseChoose(body)
	if err != nil {
		return err
	}
	if p.hello == nil {
		return errors.New("it chose a unit before its hello")
	}
	return wire.SendChoice(p.session.Link().Out, p.choose(unit, now))
}

func (p *Player) choose(unit string, now time.Duration) error {
	game := p.room.Game()
	switch ordered := p.identity.Unit; {
	case !slices.Contains(game.Players, unit):
		return fmt.Errorf("a player cannot be %q: the choices are %s", unit, strings.Join(game.Players, ", "))
	case ordered != "" && unit != ordered:
		return fmt.Errorf("this player's login makes it a %s", ordered)
	case !p.hasPlayer():
		return p.pick(unit)
	case unit == p.Unit() && (p.next.pending() || p.playsItsUnit()):
		return nil
	}
	if err := p.mayChange(now); err != nil {
		return err
	}
	p.changesAt = now + changeEvery
	return p.SetUnit(unit)
}

// pick asks for a first player. Leaving and coming back is no way round the game's rule for changes.
func (p *Player) pick(unit string) error {
	free := p.room.unitChange() == ruleset.UnitChangeAlways
	if had := p.Unit(); unit != had && !free && p.seat.Bound() {
		return fmt.Errorf("this player is a %s in this room, and cannot change", had)
	}
	p.seat.SetRole(lobby.Role{Unit: unit, Team: p.Team()})
	p.asked = true
	return nil
}

// playsItsUnit is false for one that has been put out, or that Go has given some other object.
func (p *Player) playsItsUnit() bool {
	return p.isEntity() && !p.body.destroyed() && p.body.name == p.Unit()
}

func (p *Player) mayChange(now time.Duration) error {
	rule, entity := p.room.unitChange(), p.room.world.Entity(p.Entity())
	switch {
	case rule == ruleset.UnitChangeNever:
		return errors.New("this game does not let a player change its unit")
	case now < p.changesAt:
		return errors.New("a player may change its unit only once a second")
	case p.next.pending() || !p.playsItsUnit():
		return errors.New("the player has no unit in the world to change")
	case rule == ruleset.UnitChangeDead && !entity.Dead():
		return errors.New("a player may change its unit only while it is dead")
	}
	return nil
}
