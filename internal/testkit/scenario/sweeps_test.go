package scenario

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/gametest"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

// These tests sweep a range or build their game, which a scenario file cannot do.

const zapper = `game base.yaml
| units:
|   Hero: {assetId: 1, attributes: {Health: 100, Mana: 50}, abilities: [Zap]}
| abilities:
|   Zap: {cooldown: 30 ticks, cost: {Mana: %d}, cue: Spark, require: {none: Stunned}}
`

func play(t *testing.T, text string, setting gametest.Setting) {
	t.Helper()
	script, game := load(t, t.Name(), text)
	transcript, err := script.Run(game, Checked(setting, nil))
	require.NoError(t, err, "with %+v\n%s", setting, transcript)
}

func TestHighAndLowPingCastEquallyOften(t *testing.T) {
	_, game := load(t, "zapper", fmt.Sprintf(zapper, 0)+"expect lead a 0\n")
	s, err := sim.New(server.Config{Game: game.Loaded()}, 1)
	require.NoError(t, err)
	for _, ms := range []time.Duration{20, 250} {
		s.Join(sim.Link{RoundTrip: ms * time.Millisecond, Jitter: ms * time.Millisecond / 10}, client.Options{FrameRate: 30})
	}
	require.NoError(t, s.Run(time.Second))
	end := s.Now() + time.Minute
	for _, c := range s.Clients {
		c.OnFrame = func() {
			if s.Now() < end {
				_, _ = c.Activate("Zap", gas.Target{}) // most presses are too early to be sent
			}
		}
	}
	require.NoError(t, s.Run(time.Minute))
	require.NoError(t, s.Settle())
	near, far := s.Clients[0].Tally, s.Clients[1].Tally
	assert.InDelta(t, 60, near.Accepted, 1)
	assert.InDelta(t, near.Accepted, far.Accepted, 1)
	assert.Empty(t, far.Refused)
}

func TestARequestAtEachTickAroundTheEndOfTheCooldown(t *testing.T) {
	for asked := 22; asked <= 32; asked++ {
		want := fmt.Sprintf("expect ran a2 at a1+%d\nexpect value all a cooldown:Zap a1+%d\n", max(asked, 29), max(asked, 30)+30)
		if asked < 24 {
			want = "expect verdict a2 unsent:Cooldown\n"
		}
		play(t, fmt.Sprintf(zapper+"join a\ncast a Zap\nuntil a a1+%d\ncast a Zap\nsettle\n%s", 0, asked, want), gametest.Standard)
	}
}

// The server's inputs of a tick run before its requests, so the cast's own tick is the last that stops it.
func TestAStunAndAGiftAtEachTickAroundACast(t *testing.T) {
	setting := gametest.Standard
	setting.Link.RoundTrip = 300 * time.Millisecond
	for lands := -3; lands <= 2; lands++ {
		script := fmt.Sprintf(zapper+"join a\ncast a Zap\nuntil server a1%+d\n", 20, lands-1)
		stun := "expect verdict a1 SourceTags\nexpect shown a a Mana 50 30 50\nexpect count a Correction 1\nexpect count a CueCancelled 1\n"
		corrections := 1
		if lands > 0 {
			stun = "expect verdict a1 Accepted\nexpect shown a a Mana 50 30\nexpect count a Correction 0\nexpect count a CueConfirmed 1\n"
			corrections = 0
		}
		play(t, script+"apply a Stun\nsettle\nexpect count a CuePlayed 1\n"+stun, setting)
		play(t, script+fmt.Sprintf("apply a Gift\nsettle\nexpect shown a a Mana 50 30 35\nexpect count a Correction %d\n", corrections), setting)
	}
}

func TestRulesAndOneEntityExceedTheLargestMessage(t *testing.T) {
	const effects = 60
	text := fmt.Sprintf(zapper, 20) + "| effects:\n"
	for i := range effects {
		text += fmt.Sprintf("|   Mark%d: {duration: 60s}\n", i)
	}
	_, game := load(t, "marks", text+"expect lead a 0\n")
	for _, maxBatch := range []int{80, 81, 127, 128, 200} {
		s, err := sim.New(server.Config{Game: game.Loaded()}, 1)
		require.NoError(t, err)
		link := sim.Link{RoundTrip: 60 * time.Millisecond, Jitter: 30 * time.Millisecond, MaxBatch: maxBatch}
		early := s.Join(link, client.Options{})
		split := watchSplits(early)
		require.NoError(t, s.Run(500*time.Millisecond))
		for i := range effects {
			require.NoError(t, s.World().Apply(gas.Application{Effect: fmt.Sprint("Mark", i), Target: early.Self().ID(), Source: early.Self().ID()}))
		}
		late := s.Join(link, client.Options{})
		lateSplit := watchSplits(late)
		for _, c := range s.Clients {
			c.OnFrame = func() {
				n := 0
				for range c.View().Entity(early.Self().ID()).Effects() {
					n++
				}
				assert.True(t, n == effects || n == 0 && c == early, "a frame showed %d effects", n)
			}
		}
		require.NoError(t, s.Settle())
		assert.True(t, split["Rules"] && split["Changes"] && lateSplit["Snapshot"], "at %d bytes only %v and %v were split", maxBatch, split, lateSplit)
	}
}

// watchSplits notes which messages the server sends to a client in parts.
func watchSplits(c *sim.Client) map[string]bool {
	split, inParts := map[string]bool{}, false
	c.Wire.Down.Tap = func(batch []byte) {
		for r := mirrorproto.ReadBatch(batch); r.Next(); {
			for _, name := range strings.Fields("Part Rules Snapshot Changes Audit") {
				if r.ID() == mirrorproto.MessageID("GasMirror."+name+"Message") {
					split[name], inParts = split[name] || inParts, name == "Part"
				}
			}
		}
	}
	return split
}
