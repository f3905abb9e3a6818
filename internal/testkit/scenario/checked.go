// Package scenario runs scripts, above all those in testdata/scenarios, under the simulator's checks.
package scenario

import (
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/gametest"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

// Checked returns the setting with the simulator as its rig. A tap that is not nil sees every client.
func Checked(setting gametest.Setting, t tap.Tap) gametest.Setting {
	setting.Rig = func(config server.Config, seed uint64) (gametest.Rig, error) {
		s, err := sim.New(config, seed)
		if err == nil && t != nil {
			s.Tap = func(*sim.Client) tap.Tap { return t }
		}
		return rig{s}, err
	}
	return setting
}

type rig struct{ *sim.Sim }

func (r rig) Net() *sim.Net      { return r.Sim.Net }
func (r rig) Room() *server.Room { return r.Sim.Room }

func (r rig) Join(link sim.Link, options client.Options, onEvent func(gas.Event), onFrame func()) gametest.Seat {
	c := r.Sim.Join(link, options)
	c.OnEvent, c.OnFrame = onEvent, onFrame
	return seat{c}
}

// checkedClient lets a seat have both the simulator's methods and one called Client.
type checkedClient = sim.Client

type seat struct{ *checkedClient }

func (s seat) Client() *client.Client { return s.checkedClient.Client }

// Err is always nil, since a disconnection fails one of the simulator's checks.
func (seat) Err() error { return nil }

func (s seat) Wire() *sim.Wire { return s.checkedClient.Wire }
