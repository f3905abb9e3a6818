//go:build unix

package host

import (
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

// underBots starts a server with ability logs and three bots that play until it stops.
func underBots(t *testing.T, args ...string) (p *process, bots <-chan outcome) {
	t.Helper()
	p = startProcess(t, append(args, "--log-dir", "logs")...)
	done := make(chan outcome, 1)
	go func() { done <- p.bots("--bots", "3", "--move", "--duration", "2m") }()
	for range 3 {
		p.await("player joined")
	}
	return p, done
}

func (p *process) exitsWithWholeLogs() {
	p.t.Helper()
	require.NoError(p.t, p.Wait())
	paths, _ := filepath.Glob(filepath.Join(p.Dir, "logs", "*"+logfile.Ext))
	require.NotEmpty(p.t, paths)
	for _, path := range paths {
		log, err := os.Open(path)
		require.NoError(p.t, err)
		result, err := playback.Verify(p.t.Context(), log, playback.VerifyOptions{})
		log.Close()
		require.NoError(p.t, err)
		assert.False(p.t, result.Torn)
		assert.Nil(p.t, result.Difference)
	}
}

func TestSIGTERMLetsARoomFinish(t *testing.T) {
	t.Parallel()
	p := startProcess(t, "--log-dir", "logs", "--drain-timeout", "10m")
	last, err := client.Dial(t.Context(), p.ws, client.Options{})
	require.NoError(t, err)
	defer last.Close()
	p.await("player joined")
	bots := make(chan outcome, 1)
	go func() { bots <- p.bots("--bots", "2", "--move", "--duration", "1s") }()
	p.await("player joined")
	p.await("player joined")

	p.signal(syscall.SIGTERM)
	assert.Subset(t, p.await("draining"), map[string]any{"rooms": 1.0, "timeout": "10m0s"})
	played := <-bots
	assert.Equal(t, cli.ExitOK, played.status, played.stderr)
	for path, want := range map[string]int{"healthz": http.StatusOK, "metrics": http.StatusOK, "readyz": http.StatusServiceUnavailable} {
		status, _ := p.request(http.MethodGet, path)
		assert.Equal(t, want, status, path)
	}
	assert.Contains(t, p.bots("--bots", "1").stderr, "shutting down")

	last.Close()
	p.exitsWithWholeLogs()
}

func TestEveryWayToStopTellsThePlayersAndKeepsTheLogs(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		timeout string
		stop    func(*process)
	}{
		"Ctrl-C": {"10m", func(p *process) { p.signal(os.Interrupt) }},
		"Ctrl-C in a pipeline": {"10m", func(p *process) {
			p.stderr.Close()
			p.signal(os.Interrupt)
		}},
		"the deadline": {"100ms", func(p *process) {
			p.signal(syscall.SIGTERM)
			p.await("the drain timed out")
		}},
		"a second signal": {"10m", func(p *process) {
			p.signal(syscall.SIGTERM)
			p.await("draining")
			p.signal(syscall.SIGTERM)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, bots := underBots(t, "--drain-timeout", c.timeout)
			c.stop(p)
			p.exitsWithWholeLogs()
			assert.Contains(t, (<-bots).stderr, "shutting down")
		})
	}
}

func TestTheEndOfTheEditorStopsAtOnceAndKeepsTheLogs(t *testing.T) {
	t.Parallel()
	editor := startProcess(t)
	p, bots := underBots(t, "--drain-timeout", "10m", "--exit-with-pid", strconv.Itoa(editor.Process.Pid))
	editor.signal(os.Kill)
	require.Error(t, editor.Wait())
	p.exitsWithWholeLogs()
	assert.Contains(t, (<-bots).stderr, "shutting down")
}

func TestReloadChangesNewRoomsAndSurvivesAFaultyEdit(t *testing.T) {
	t.Parallel()
	game := func(mana string) string {
		return "version: 1\nplayers: [A]\nattributes: {Mana: }\nunits: {A: {assetId: 1, attributes: {Mana: " + mana + "}}}\n"
	}
	dir := gameDir(t, game("1"))
	path, config := filepath.Join(dir, "game.yaml"), filepath.Join(filepath.Dir(dir), "server.yaml")
	edit := func(text string) { require.NoError(t, os.WriteFile(path, []byte(text), 0o600)) }
	require.NoError(t, os.WriteFile(config, []byte("game: "+filepath.Base(dir)), 0o600))
	p := startProcess(t, "--config", config)
	manaIn := func(room string) int64 {
		c, err := client.Dial(t.Context(), p.ws, client.Options{Room: room})
		require.NoError(t, err)
		t.Cleanup(c.Close)
		return c.Self().Current("Mana").Int()
	}
	assert.EqualValues(t, 1, manaIn("old"))

	edit(game("2"))
	p.signal(syscall.SIGHUP)
	p.await("reloaded")
	assert.EqualValues(t, 2, manaIn("new"))
	assert.EqualValues(t, 1, manaIn("old"))

	edit(game("3") + "seats: 0\ntickRate: 0\n")
	p.signal(syscall.SIGHUP)
	for _, line := range []float64{5, 6} {
		assert.Subset(t, p.await("fault in the game"), map[string]any{"level": "ERROR", "path": path, "line": line})
	}
	p.await("the reload failed")
	status, body := p.request(http.MethodPost, "api/reload")
	assert.GreaterOrEqual(t, status, http.StatusBadRequest)
	assert.Contains(t, body, "game.yaml")
	assert.EqualValues(t, 2, manaIn("newer"))

	edit(game("4"))
	p.request(http.MethodPost, "api/reload")
	assert.EqualValues(t, 4, manaIn("newest"))
}
