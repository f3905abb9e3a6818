package main

import (
	"regexp"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

// The game's NetworkBehaviours, with their SyncVars in the order of the C# classes.
var (
	Match   = behaviour.NewType("Hunt.Match")
	Kills   = behaviour.SyncVar(Match, behaviour.Int)
	RPCChat = behaviour.ClientRPC(Match, "RpcChat", behaviour.String)

	PlayerState = behaviour.NewType("Hunt.PlayerState")
	Name        = behaviour.SyncVar(PlayerState, behaviour.String)
	Score       = behaviour.SyncVar(PlayerState, behaviour.Int)
	CmdSetName  = behaviour.Command(PlayerState, "CmdSetName", behaviour.String)
	CmdChat     = behaviour.Command(PlayerState, "CmdChat", behaviour.String)

	behaviours = []*behaviour.Type{Match, PlayerState}
	handlers   = []behaviour.Handler[server.Caller]{behaviour.OnCall(CmdSetName, setName), behaviour.OnCall(CmdChat, chat)}
)

// defaultName has a space, so that no player can choose it.
const defaultName = "Hunter "

var (
	validName = regexp.MustCompile(`^[\pL\pN]{1,16}$`)
	// Unity would take text in angle brackets for markup.
	validChat = regexp.MustCompile(`^[^\p{Cc}<>]{1,200}$`)
)

// setName ignores a name that is malformed or taken.
func setName(c server.Caller, name string) {
	for other := range c.Room.Players() {
		if other != c.Player && strings.EqualFold(Name.Get(other.State()), name) {
			return
		}
	}
	if validName.MatchString(name) {
		Name.Set(c.Object, name)
		c.Player.SetName(name) // for the ability log
	}
}

func chat(c server.Caller, text string) {
	if validChat.MatchString(text) {
		must(c.Room.Match().Call(RPCChat.With(Name.Get(c.Object) + ": " + text)))
	}
}
