//go:build unix

package host

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/testkit/sidecartest"
)

// fleetServer is what the tests read of the GameServer in deploy/fleet.yaml.
type fleetServer struct {
	Ports []struct {
		Name, Protocol string
		Port           int `yaml:"containerPort"`
	}
	Counters map[string]struct{ Capacity int }
	Template struct {
		Spec struct {
			Grace      int `yaml:"terminationGracePeriodSeconds"`
			Containers []struct {
				Args []string
				Env  []struct{ Name string }
			}
		}
	}
}

func readFleet(t *testing.T) fleetServer {
	t.Helper()
	text, err := os.ReadFile("../../deploy/fleet.yaml")
	require.NoError(t, err)
	var fleet struct {
		Spec struct{ Template struct{ Spec fleetServer } }
	}
	require.NoError(t, yaml.Unmarshal(text, &fleet))
	require.Len(t, fleet.Spec.Template.Spec.Template.Spec.Containers, 1)
	return fleet.Spec.Template.Spec
}

func TestTheFleetFitsServe(t *testing.T) {
	t.Parallel()
	fleet := readFleet(t)
	container := fleet.Template.Spec.Containers[0]
	flags := stock.serveCommand().Flags()
	require.Equal(t, "serve", container.Args[0])
	require.NoError(t, flags.Parse(container.Args[1:]))
	var environ []string
	for _, variable := range container.Env {
		require.True(t, strings.HasPrefix(variable.Name, cli.VariablePrefix), variable.Name)
		environ = append(environ, variable.Name+"=value")
	}
	unknown, err := cli.Fill(flags, environ)
	require.NoError(t, err)
	assert.Empty(t, unknown)

	given := map[string]string{}
	for _, arg := range container.Args {
		name, value, _ := strings.Cut(arg, "=")
		given[strings.TrimPrefix(name, "--")] = value
	}
	require.Len(t, fleet.Ports, 3)
	for _, port := range fleet.Ports {
		assert.Equal(t, ":"+strconv.Itoa(port.Port), given[port.Name])
		assert.Equal(t, port.Name == "kcp", port.Protocol == "UDP")
	}
	assert.Equal(t, given["max-rooms"], strconv.Itoa(fleet.Counters["rooms"].Capacity))
	drain, err := time.ParseDuration(given["drain-timeout"])
	require.NoError(t, err)
	assert.Greater(t, time.Duration(fleet.Template.Spec.Grace)*time.Second, drain+15*time.Second)

	allocation, err := os.ReadFile("../../deploy/allocation.yaml")
	require.NoError(t, err)
	assert.Equal(t, strings.Count(string(allocation), "gameServerState:"), strings.Count(string(allocation), sidecartest.Accepting+`: "true"`))
}

// kubectl apply sets each field that a manifest has, and Agones then deletes servers to match, or marks them as surplus.
func TestOnlyTheAutoscalerSizesTheFleet(t *testing.T) {
	t.Parallel()
	read := func(name string, into any) {
		text, err := os.ReadFile("../../deploy/" + name)
		require.NoError(t, err)
		require.NoError(t, yaml.Unmarshal(text, into))
	}
	var fleet struct {
		Metadata struct{ Name string }
		Spec     map[string]any
	}
	var autoscaler struct {
		Spec struct {
			Fleet  string `yaml:"fleetName"`
			Policy struct {
				Counter struct {
					Key   string
					Least int `yaml:"minCapacity"`
				}
			}
		}
	}
	read("fleet.yaml", &fleet)
	read("autoscaler.yaml", &autoscaler)
	assert.NotContains(t, fleet.Spec, "replicas")

	// So a new fleet has no server, and Agones adds them by the template's capacity until it has the least.
	assert.Equal(t, fleet.Metadata.Name, autoscaler.Spec.Fleet)
	counter := autoscaler.Spec.Policy.Counter
	each := readFleet(t).Counters[counter.Key].Capacity
	assert.Positive(t, each)
	assert.GreaterOrEqual(t, counter.Least, 2*each)
}

// The program runs with the fleet's own arguments, but on free ports of loopback.
func TestAMatchOnAgones(t *testing.T) {
	t.Parallel()
	sidecar := sidecartest.New(t.Errorf)
	web := httptest.NewServer(sidecar)
	t.Cleanup(web.Close)
	await := func(what string, holds func(sidecartest.GameServer) bool) {
		t.Helper()
		timeout := time.After(time.Minute)
		for g, changed := sidecar.Get(); !holds(g); g, changed = sidecar.Get() {
			select {
			case <-changed:
			case <-timeout:
				require.FailNow(t, "never "+what, "%+v", g)
			}
		}
	}
	key := filepath.Join(t.TempDir(), "ticket.key")
	require.Equal(t, cli.ExitOK, gasmirror("ticket", "--new-key", key).status)
	public, err := os.ReadFile(key + ".pub")
	require.NoError(t, err)

	var args []string
	for _, arg := range readFleet(t).Template.Spec.Containers[0].Args[1:] {
		args = append(args, regexp.MustCompile(`=:\d+$`).ReplaceAllString(arg, "=127.0.0.1:0"))
	}
	p := startProcessWith(t, []string{
		"AGONES_SDK_HTTP_PORT=" + web.URL[strings.LastIndex(web.URL, ":")+1:], "GASMIRROR_TICKET_AUDIENCE=arena-1",
		"GASMIRROR_TICKET_KEY=" + string(public), "GASMIRROR_ADMIN_TOKEN=" + strings.Repeat("t", 32),
	}, args...)
	await("Ready", func(g sidecartest.GameServer) bool { return g.State == "Ready" })
	require.True(t, sidecar.Allocate())

	bots := func(audience string) []string {
		return []string{"bot", "--url", p.ws, "--bots", "3", "--room", "match-1", "--duration", "0", "--login", "tickets", "--ticket-key-file", key, "--ticket-audience", audience}
	}
	assert.Equal(t, cli.ExitFailed, gasmirror(bots("arena-2")...).status, "those tickets are for another server")
	players := exec.CommandContext(t.Context(), p.Path, bots("arena-1")...)
	players.Env = []string{asProgram + "=1"}
	require.NoError(t, players.Start())
	t.Cleanup(func() { _ = players.Wait() })
	await("counted", func(g sidecartest.GameServer) bool { return g.Counters["players"].Count == 3 })
	g, _ := sidecar.Get()
	assert.Equal(t, sidecartest.Counter{Count: 1, Capacity: 50}, g.Counters["rooms"])

	p.signal(syscall.SIGTERM)
	await("refusing", func(g sidecartest.GameServer) bool { return g.Labels[sidecartest.Accepting] == "false" })
	assert.False(t, sidecar.Allocate())
	assert.Zero(t, sidecar.Calls("POST /shutdown"), "the match goes on")
	require.NoError(t, players.Process.Signal(os.Interrupt))
	await("shut down", func(g sidecartest.GameServer) bool { return g.State == "Shutdown" })
	require.NoError(t, p.Wait())
	assert.Positive(t, sidecar.Calls("POST /health"))
}

func TestAgonesFlagsAreChecked(t *testing.T) {
	t.Setenv("AGONES_SDK_HTTP_PORT", "")
	for arg, want := range map[string]string{
		"--agones": "AGONES_SDK_HTTP_PORT is not set", "--agones-hold=1m": "only to --agones", "--agones-hold=0": "above zero",
	} {
		got := gasmirror("serve", "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off, arg)
		assert.Equal(t, cli.ExitUsage, got.status, arg)
		assert.Contains(t, got.stderr, want)
	}
}
