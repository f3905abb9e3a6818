package admin_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

func (p *port) expectMetrics(lines ...string) {
	p.t.Helper()
	body := call(p.handler, "GET /metrics", "").Body.String()
	for _, line := range lines {
		assert.Contains(p.t, regexp.MustCompile(`(?m)^gasmirror_.*`).FindAllString(body, -1), "gasmirror_"+line)
	}
}

func TestMetricsCountPlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, s := newDuel(t)
		zap := func() {
			_, err := s.Clients[0].Activate("Zap", gas.Target{Entity: 1})
			require.NoError(t, err)
			require.NoError(t, s.Run(time.Second))
		}
		zap()
		require.NoError(t, s.World().Despawn(1))
		zap() // before the client knows
		p.expectMetrics("rooms 1", "players 1", "connections 1", "draining 0", `verdicts_total{reason="OK"} 1`,
			`verdicts_total{reason="BadTarget"} 1`, `verdicts_total{reason="Cost"} 0`, fmt.Sprint("tick_seconds_count ", s.World().Tick()))

		p.expect("POST /api/rooms/sim/kick", `{"entity":2}`, http.StatusNoContent, "")
		s.Join(sim.Link{}, client.Options{})
		for range 3 {
			p.expect("GET /healthz", "", http.StatusOK, "ok")
		}
		p.expectMetrics("players 0", "connections 0", "connections_accepted_total 2", `drops_total{kind="kicked"} 1`, `drops_total{kind="login"} 1`)
	})
}

func TestMetricsCountBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, s := newDuel(t)
		p.expect("DELETE /api/rooms/sim", "", http.StatusNoContent, "")
		stats := s.Clients[0].Stats()
		p.expectMetrics(fmt.Sprint("sent_bytes_total ", stats.Received), "rooms_ended_total 1")
		var received float64
		_, err := fmt.Sscan(regexp.MustCompile(`\ngasmirror_received_bytes_total (.*)`).FindStringSubmatch(call(p.handler, "GET /metrics", "").Body.String())[1], &received)
		require.NoError(t, err)
		assert.InEpsilon(t, stats.Sent, received, 0.2, "the last were still on their way")
	})
}

func TestMetricsCountSlowTicksAndPanics(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPort(t, server.Config{}, admin.Options{})
		room, err := p.OpenRoom("")
		require.NoError(t, err)
		room.Do(func(*server.Room) { time.Sleep(p.Game().Rules.Duration(7) / 2) })
		time.Sleep(time.Second)
		room.Do(func(*server.Room) { panic("on purpose") })
		<-room.Done()
		ticks := room.World().Tick()
		p.expectMetrics("late_ticks_total 2", "rooms_failed_total 1",
			fmt.Sprint(`tick_seconds_bucket{le="0.1"} `, ticks-1), fmt.Sprint(`tick_seconds_bucket{le="0.25"} `, ticks))
	})
}

func TestMetricsAreWellFormedAndInTheManual(t *testing.T) {
	answer := newPort(t, server.Config{}, admin.Options{}).expect("GET /metrics", "", http.StatusOK, "\ngo_goroutines ")
	manual, err := os.ReadFile("../../docs/admin.md")
	require.NoError(t, err)
	for _, name := range regexp.MustCompile(`# TYPE gasmirror_(\w+)`).FindAllStringSubmatch(answer.Body.String(), -1) {
		assert.Contains(t, string(manual), "`"+name[1]+"`")
	}
	problems, err := promlint.New(answer.Body).Lint()
	require.NoError(t, err)
	assert.Empty(t, problems)
}

func TestProfiles(t *testing.T) {
	p := newPort(t, server.Config{}, admin.Options{})
	p.expect("GET /debug/pprof/", "", http.StatusOK, `"heap"`)
	p.expect("GET /debug/pprof/goroutine?debug=1", "", http.StatusOK, "TestProfiles")
	p.expect("GET /debug/pprof/heap?gc=1", "", http.StatusOK, "\x1f\x8b")
	p.expect("GET /debug/pprof/cmdline", "", http.StatusNotFound, "no profile")
	p.expect("GET /debug/pprof/heap?seconds=1", "", http.StatusBadRequest, "-base")
	p.expect("GET /debug/pprof/profile?seconds=301", "", http.StatusBadRequest, "from 1 to 300")
	assert.Equal(t, http.StatusNotFound, call(http.DefaultServeMux, "GET /debug/pprof/", "").Code)

	// The profile outlasts the listener's timeouts.
	web := httptest.NewUnstartedServer(admin.Handler(p.Server, admin.Options{}))
	web.Config.WriteTimeout = 500 * time.Millisecond
	web.Start()
	defer web.Close()
	answer, err := web.Client().Get(web.URL + "/debug/pprof/profile?seconds=1")
	require.NoError(t, err)
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	require.NoError(t, err)
	assert.Equal(t, "\x1f\x8b", string(body[:2]))
}
