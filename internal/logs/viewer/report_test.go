package viewer

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

const (
	markup   = `</script><img src=x onerror=alert(1)><!--`
	duelRate = 20
	duelGame = `
version: 1
tickRate: 20
players: [Mage]
attributes: {Health: {}}
death: {attribute: Health}
units:
  Mage: {assetId: 1, attributes: {Health: 100000}, abilities: [Zap]}
abilities:
  Zap: {target: {kind: entity, team: enemy}, cooldown: 500ms, effects: [Hurt]}
effects:
  Hurt: {modifiers: [{attribute: Health, add: {calculation: Harm}}]}
`
)

var duelOptions = playback.Options{Extensions: gas.Extensions{
	Calculations: map[string]func(*gas.Context) attributes.Value{"Harm": func(*gas.Context) attributes.Value { return attributes.FromInt(-7) }},
}}

// duel has two bots, whose game and players are named in markup.
func duel(t *testing.T) *sim.Sim {
	game, err := ruleset.Parse(duelGame)
	require.NoError(t, err)
	game.Name = markup
	s, err := sim.New(server.Config{Game: game, Extensions: duelOptions.Extensions, Hooks: server.Hooks{
		Join: func(_ *server.Room, p *server.Player) { p.SetName(markup) },
	}}, 1)
	require.NoError(t, err)
	for seed := range uint64(2) {
		c := s.Join(sim.Link{}, client.Options{})
		c.Bot = bot.New(c.Client, bot.Style{Random: true, Rate: 1, Seed: seed})
	}
	return s
}

func duelLog(t *testing.T, length time.Duration) []byte {
	s := duel(t)
	require.NoError(t, s.Run(length))
	return s.Log()
}

func TestNamesStayTextAndTheSeedStaysOut(t *testing.T) {
	s := duel(t)
	require.NoError(t, s.Run(3*time.Second))
	s.Clients[0].Leave()
	require.NoError(t, s.Run(time.Second))
	d, err := reportOf(t, s.Log(), ReportOptions{Playback: duelOptions})
	require.NoError(t, err)

	assert.NotContains(t, d.html, "<img src=x")
	assert.Equal(t, markup, d.room.Game)
	assert.Equal(t, []Identity{{ID: 1, Name: markup, Player: true}, {ID: 2, Name: markup, Player: true}}, d.summary.Players)
	seed := (*core.Sealed)(s.World()).Open().Seed
	for _, base := range []int{10, 16} {
		assert.NotContains(t, d.html+d.unpacked.String(), strconv.FormatUint(seed, base))
	}

	assert.Equal(t, -7.0, d.segments[0].Marks[0].Value)
	cast := d.segments[0].Casts[0]
	assert.Equal(t, Cast{Tick: cast.Tick, Entity: cast.Entity, GUID: cast.GUID, Target: 3 - cast.Entity}, cast)
	assert.Equal(t, markup, d.explanations[uuid.MustParse(cast.GUID)].Player)
	assert.Equal(t, "ended", d.summary.End.Kind)
	assert.Empty(t, d.room.Notice)
}

func TestThePageMayRunItselfAndNothingElse(t *testing.T) {
	d, err := reportOf(t, duelLog(t, time.Second), ReportOptions{Playback: duelOptions})
	require.NoError(t, err)
	live, _ := LivePage()
	for connect, html := range map[string]string{"'none'": d.html, "'self'": live} {
		part := func(pattern string) string {
			found := regexp.MustCompile("(?s)"+pattern).FindAllStringSubmatch(html, -1)
			require.Len(t, found, 1, pattern)
			return found[0][1]
		}
		script := part(`<script type="module">(.*?)</script>`)
		assert.Equal(t, linkScripts(), script)
		assert.NotRegexp(t, `(?m)^(import|export)\b|<!--`, script)
		assert.Subset(t, strings.Split(part(`http-equiv="Content-Security-Policy" content="(.*?)"`), "; "), []string{
			"default-src 'none'", "connect-src " + connect, "script-src " + hashSource(script), "style-src " + hashSource(part(`<style>(.*?)</style>`)),
		})
	}
}

func TestASpanOfTime(t *testing.T) {
	log, options := duelLog(t, 60*time.Second), ReportOptions{Playback: duelOptions, To: 55 * duelRate}
	options.Playback.From = 43 * duelRate
	d, err := reportOf(t, log, options)
	require.NoError(t, err)
	require.Len(t, d.segments, 2)
	assert.EqualValues(t, options.Playback.From, d.segments[0].From)
	assert.EqualValues(t, options.To+1, d.segments[1].To)
	assert.Equal(t, "cut", d.summary.End.Kind)
	assert.Len(t, d.explanations, len(d.segments[0].Casts)+len(d.segments[1].Casts))

	options.Playback.From, options.To = 61*duelRate, 0
	d, err = reportOf(t, log, options)
	require.ErrorContains(t, err, "no tick in that span")
	assert.Empty(t, d.html)
}

func TestFaultsOfALogReachThePage(t *testing.T) {
	log, options := duelLog(t, 15*time.Second), ReportOptions{Playback: duelOptions}

	d, err := reportOf(t, log[:len(log)*2/3], options)
	require.NoError(t, err)
	assert.Equal(t, "torn", d.summary.End.Kind)
	assert.NotEmpty(t, d.segments)

	damaged := slices.Clone(log)
	damaged[len(log)*2/3] ^= 1
	d, err = reportOf(t, damaged, options)
	require.Error(t, err)
	assert.Equal(t, "damaged", d.summary.End.Kind)
	assert.Contains(t, d.summary.End.Text, err.Error())
	assert.True(t, strings.HasSuffix(d.html, reportPage().tail))

	d, err = reportOf(t, log, ReportOptions{})
	require.ErrorContains(t, err, "Harm")
	assert.Empty(t, d.html)

	d, err = reportOf(t, log, ReportOptions{Playback: playback.Options{WithoutExtensions: true}})
	require.NoError(t, err)
	assert.Contains(t, d.room.Notice, "Harm")
	assert.True(t, d.segments[1].Recomputed)
}

var errFull = errors.New("the disk is full")

type disk struct {
	data bytes.Buffer
	full bool
}

func (d *disk) Write(p []byte) (int, error) {
	if d.full {
		return 0, errFull
	}
	return d.data.Write(p)
}

func TestAGapStartsASegment(t *testing.T) {
	s, log := duel(t), &disk{}
	require.NoError(t, watch.Copy(s.Room, log))
	for _, log.full = range []bool{false, true, false} {
		require.NoError(t, s.Run(3*time.Second))
	}
	s.Server.Close()
	d, err := reportOf(t, log.data.Bytes(), ReportOptions{Playback: duelOptions})
	require.NoError(t, err)
	require.Len(t, d.segments, 2)
	before, after := d.segments[0], d.segments[1]
	assert.False(t, before.Gap)
	assert.True(t, after.Gap)
	assert.Greater(t, after.From-before.To, int64(2*duelRate))
	assert.Equal(t, before.Entities[0].Identity, after.Entities[0].Identity)
}

func TestAReportStopsWhenItMust(t *testing.T) {
	log, options := duelLog(t, time.Second), ReportOptions{Playback: duelOptions}
	require.ErrorIs(t, Report(t.Context(), &disk{full: true}, bytes.NewReader(log), options), errFull)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, Report(ctx, io.Discard, bytes.NewReader(log), options), context.Canceled)
}

// BenchmarkReport writes the report of an arena in which ten bots each cast twice a second.
func BenchmarkReport(b *testing.B) {
	const length = 2 * time.Minute
	game, err := ruleset.Load(arena.Files)
	require.NoError(b, err)
	s, err := sim.New(server.Config{Game: game}, 1)
	require.NoError(b, err)
	for seed := range uint64(10) {
		c := s.Join(sim.Link{RoundTrip: 100 * time.Millisecond}, client.Options{FrameRate: 30})
		c.Bot = bot.New(c.Client, bot.Style{Random: true, Rate: 2, Seed: seed})
	}
	require.NoError(b, s.Run(length))
	log := s.Log()
	var out bytes.Buffer
	for b.Loop() {
		out.Reset()
		require.NoError(b, Report(b.Context(), &out, bytes.NewReader(log), ReportOptions{}))
	}
	data := out.Len() - len(reportPage().head) - len(reportPage().tail)
	b.ReportMetric(float64(data)/1e6/length.Hours(), "MB/hour")
	b.ReportMetric(length.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
}
