package main

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

// drop is the body of CmdDrop. It puts a coin down ahead of the hero.
func drop(from server.Caller, _ struct{}) {
	hero := from.Object
	coins := Purse.Coins.Get(hero)
	if coins == 0 {
		return
	}
	ahead := hero.Position().Add(hero.Facing().WithLen(attributes.FromInt(2)))
	if _, err := from.Room.Spawn("Coin", ahead, hero.Facing()); err != nil {
		return // it would be beyond the edge of the world
	}
	Purse.Coins.Set(hero, coins-1)
	_ = hero.Call(Purse.RpcClink.With(struct{}{}))
}

// pickUp takes the place of OnTriggerEnter.
func pickUp(room *server.Room, _ []gas.Event) {
	for _, coin := range slices.Collect(room.Objects()) {
		if coin.Name() != "Coin" {
			continue
		}
		for player := range room.Players() {
			hero := player.Object()
			if hero.Position().Sub(coin.Position()).Len() < attributes.One {
				Purse.Coins.Set(hero, Purse.Coins.Get(hero)+1)
				coin.Destroy()
				break
			}
		}
	}
}
