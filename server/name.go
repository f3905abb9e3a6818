package server

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const maxPlayerName = 64 // bytes

// Name returns what ability logs and the inspector call the player: by default its unit and entity id, as in "Mage 3".
func (p *Player) Name() string {
	if p.name == "" && p.entity != 0 {
		return fmt.Sprintf("%s %d", p.unit, p.entity)
	}
	return p.name
}

// SetName changes that, or with "" restores the default. It drops control
// characters and keeps the first 64 bytes. Clients are not told.
func (p *Player) SetName(name string) {
	name = record.Clip(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, name), maxPlayerName)
	if name == p.name {
		return
	}
	if p.name = name; p.listed {
		p.room.note(record.Renamed, p)
	}
}

// list comes after the Join hook, so that a name given there is the first on record.
func (p *Player) list() {
	p.listed = true
	p.room.publisher().CountPlayers(1)
	p.room.note(record.Joined, p)
}

func (p *Player) unlist() {
	if p.listed {
		p.listed = false
		p.room.publisher().CountPlayers(-1)
		p.room.note(record.Left, p)
	}
}
