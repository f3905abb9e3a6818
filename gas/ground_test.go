package gas_test

import (
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// crate is 1.5 high, and stands from x = 1 to 3.
const crate = "walls: [{box: [2, 1.5, 2], at: [2, 0.75, 0]}]\n"

func high(x, y float64) gas.Vec { return gas.Vec{X: num(x), Y: num(y)} }

func (h *harness) climb(id gas.EntityID, x, y float64) { h.do(h.Claim(id, high(x, y), gas.Vec{})) }

func TestNoPlayerSinks(t *testing.T) {
	for game, ground := range map[string]float64{
		"": 0,
		"starts: [{at: [0, 3, 0]}, {at: [0, -2, 0]}]":             -2,
		"starts: [{at: [0, 3, 0]}]\nground: -7":                   -7,
		"ground: 0\nstarts: [{at: [0, -2, 0]}]":                   0,
		"ground: -7\nwalls: [{box: [9, 1, 9], at: [0, -1.5, 0]}]": -1,
	} {
		h := play(t, game)
		h.at(60).climb(alice, 0, -40000)
		require.InDelta(t, ground, h.Entity(alice).Position().Y.Float64(), 0.021, game)
		require.Len(t, h.events(gas.Teleported, "Hero"), 1)
	}
}

func TestNoRequestIsMadeFromUnderTheGround(t *testing.T) {
	h := play(t, claimGame)
	h.send(h.placed("Blink", high(0, -9), 0))
	h.step()
	h.standsAt(alice, 0, 4)
}

func TestAJumpIsFreeUpToItsHeight(t *testing.T) {
	h := play(t, claimGame)
	h.apply(alice, "Root")
	h.at(90).climb(alice, 0, 2)
	h.isNear(alice, high(0, 2))
	require.Empty(t, h.events(gas.Teleported, "Hero"))
	h.climb(alice, 0, 2.4)
	h.standsAt(alice, 0, 0)
	require.Equal(t, gas.OutOfRange, h.events(gas.Teleported, "Hero")[0].Reason)
}

func TestTheTopOfAWallCarries(t *testing.T) {
	h := play(t, crate)
	h.at(60).climb(alice, 0.5, 1.8)
	h.climb(alice, 2, 1.5)
	h.at(400).climb(alice, 2, 3.5)
	h.climb(alice, 0.7, 1.5)
	h.through(800).isNear(alice, high(0.7, 1.5))
	require.Empty(t, h.events(gas.Teleported, "Hero"))
}

func TestNoPlayerHovers(t *testing.T) {
	for name, hover := range map[string]func(h *harness, tick int){
		"in silence": func(*harness, int) {},
		"stunned":    func(h *harness, _ int) { h.apply(alice, "Root") },
		"in place":   func(h *harness, _ int) { h.climb(alice, 0, 1.5) },
		"bobbing":    func(h *harness, tick int) { h.climb(alice, 0, 1+float64(tick%2)) },
		"blinking":   func(h *harness, _ int) { h.send(h.placed("Blink", h.Entity(alice).Position(), 0)) },
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, claimGame)
			h.at(60).climb(alice, 0, 1.5)
			dropped := func(ev gas.Event) bool { return ev.Reason == gas.OutOfRange && ev.Position.Y == 0 }
			for !slices.ContainsFunc(h.events(gas.Teleported, "Hero"), dropped) {
				require.Less(t, h.now(), 60+70)
				hover(h, h.now())
				h.step()
			}
			require.Greater(t, h.now(), 60+50)
		})
	}
}

func TestAPlayerLeftInTheAirComesDown(t *testing.T) {
	h := play(t, crate+claimGame)
	player, err := h.Spawn(gas.Spawn{Unit: "Hero", Position: high(2, 9), Login: uuid.UUID{1}})
	h.do(err)
	h.do(h.Teleport(bob, high(9, 9), gas.Vec{}))
	h.through(120).isNear(player, high(2, 1.5))
	h.applyFrom(alice, player, "Shove")
	h.through(240).standsAt(player, 6, 0)
	h.do(h.Teleport(player, high(9, 50), gas.Vec{}))
	h.through(420).standsAt(player, 9, 0)
	h.do(h.Teleport(player, high(9, -50), gas.Vec{}))
	h.standsAt(player, 9, 0)
	h.isNear(bob, high(9, 9)) // no player moves it
}

func TestAFlierClimbsAtItsSpeedAndStaysUp(t *testing.T) {
	h := play(t, "units: {Bird: {attributes: {Speed: 5}, fly: true}}")
	bird := h.spawn("Bird", "", 0, 0)
	h.at(60).climb(bird, 0, 100)
	h.through(600).isNear(bird, high(0, 5.5))
	h.climb(bird, 0, -100)
	h.standsAt(bird, 0, 0)
}
