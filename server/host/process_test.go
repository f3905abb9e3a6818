//go:build unix

package host

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const asProgram = "RUN_AS_GASMIRROR"

// TestMain lets the tests run this binary as the program itself, with real signals.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		Main(stock)
	}
	m.Run()
}

// process is serve, in a folder outside the checkout, with its messages as JSON.
type process struct {
	*exec.Cmd
	t         *testing.T
	stderr    io.Closer
	entries   chan map[string]any
	ws, admin string
}

func startProcess(t *testing.T, args ...string) *process {
	t.Helper()
	return startProcessWith(t, nil, args...)
}

func startProcessWith(t *testing.T, environ []string, args ...string) *process {
	t.Helper()
	binary, err := os.Executable()
	require.NoError(t, err)
	p := &process{Cmd: exec.CommandContext(t.Context(), binary, append([]string{"serve"}, args...)...), t: t, entries: make(chan map[string]any, 1000)}
	p.Dir = t.TempDir()
	p.Env = []string{
		asProgram + "=1", "GASMIRROR_CONSOLE_FORMAT=json", "GASMIRROR_WS=127.0.0.1:0", "GASMIRROR_ADMIN=127.0.0.1:0",
		"GASMIRROR_KCP=off", "GASMIRROR_TCP=off", "GASMIRROR_PORT=udp://127.0.0.1:7777", "GORACE=atexit_sleep_ms=0",
	}
	p.Env = append(p.Env, environ...)
	stderr, err := p.StderrPipe()
	require.NoError(t, err)
	p.stderr, p.Stdout = stderr, p.Stderr
	require.NoError(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() })
	go func() {
		defer close(p.entries)
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			var entry map[string]any
			if json.Unmarshal(lines.Bytes(), &entry) != nil {
				entry = map[string]any{"notJSON": lines.Text()}
			}
			p.entries <- entry
		}
	}()
	urls := p.await("serving")["urls"].([]any)
	p.ws, p.admin = urls[0].(string), urls[1].(string)
	return p
}

// await returns the next entry whose message starts so.
func (p *process) await(message string) map[string]any {
	p.t.Helper()
	var passed []map[string]any
	for timeout := time.After(time.Minute); ; {
		select {
		case entry := <-p.entries:
			require.Contains(p.t, entry, "msg", "awaiting %q after %v", message, passed)
			if strings.HasPrefix(entry["msg"].(string), message) {
				return entry
			}
			passed = append(passed, entry)
		case <-timeout:
			require.FailNow(p.t, "no entry", "awaiting %q after %v", message, passed)
		}
	}
}

func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	require.NoError(p.t, p.Process.Signal(signal))
}

func (p *process) request(method, path string) (status int, body string) {
	p.t.Helper()
	request, err := http.NewRequest(method, p.admin+path, nil)
	require.NoError(p.t, err)
	answer, err := http.DefaultClient.Do(request)
	require.NoError(p.t, err)
	defer answer.Body.Close()
	data, err := io.ReadAll(answer.Body)
	require.NoError(p.t, err)
	return answer.StatusCode, string(data)
}

func (p *process) bots(args ...string) outcome {
	return gasmirror(append([]string{"bot", "--url", p.ws}, args...)...)
}
