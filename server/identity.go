package server

import "github.com/gasmirror/gasmirror/server/auth"

// Identity returns who logged in. It is zero on a server with no login.
func (p *Player) Identity() auth.Identity { return p.connection.identity }
