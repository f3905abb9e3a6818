package release

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fetch commits the checkout's files to a new repository, and has the go command download the module from its file://
// URL, as docs/operations.md says. The module cache is a new one, so that the made-up version does not outlive the test.
func fetch(t *testing.T) (download struct{ Dir, Zip string }) {
	checkout, err := filepath.Abs(root)
	require.NoError(t, err)
	if _, err := os.Stat(filepath.Join(checkout, ".git")); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs a git checkout")
	}
	repository := filepath.Join(t.TempDir(), "gasmirror.git")
	env := []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + filepath.ToSlash(repository) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw", "GOPRIVATE=" + module, "GONOPROXY=" + module, "GOPROXY=direct", "GOTOOLCHAIN=local",
	}
	output(t, checkout, env, "git", "init", "--quiet", "--bare", repository)
	for _, step := range []string{"add --all", "-c user.name=test -c user.email= commit --quiet --message test", "tag v0.0.0"} {
		output(t, checkout, env, "git", append([]string{"--git-dir", repository, "--work-tree", checkout}, strings.Fields(step)...)...)
	}
	answer := output(t, t.TempDir(), env, "go", "mod", "download", "-json", module+"@v0.0.0")
	require.NoError(t, json.Unmarshal([]byte(answer), &download))
	return download
}

const program = `package main

import (
	"context"
	"fmt"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

func main() {
	game, _ := ruleset.Load(arena.Files)
	s, _ := server.New(server.Config{Game: game})
	c, err := client.Local(context.Background(), s.Accept, client.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(c.Self().Unit())
}
`

func executable(dir, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

// assertWelcomesABot has the program that init --go writes serve and play its own game, and looks for its hook's entry.
func assertWelcomesABot(t *testing.T, program string) {
	serve := exec.CommandContext(t.Context(), program, "serve", "--ws", "127.0.0.1:0", "--kcp", "off", "--tcp", "off")
	var log strings.Builder
	serve.Stderr = &log
	stdout, err := serve.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, serve.Start())
	url, found := "", false
	for lines := bufio.NewScanner(stdout); !found && lines.Scan(); {
		url, found = strings.CutPrefix(lines.Text(), "Listening on ")
	}
	assert.Contains(t, output(t, "", nil, program, "bot", "--url", url, "--bots", "1", "--duration", "1ms"), "1 of 1 joined")
	require.NoError(t, serve.Process.Kill())
	require.Error(t, serve.Wait())
	assert.Contains(t, log.String(), "msg=welcome")
}

func TestTheModuleWorksFromAGitURL(t *testing.T) {
	if _, err := exec.LookPath("git"); testing.Short() || err != nil && os.Getenv("CI") == "" {
		t.Skip("needs git, and builds three programs")
	}
	t.Parallel()
	download := fetch(t)
	assert.NoDirExists(t, filepath.Join(download.Dir, "unity-adapter"))
	zip, err := os.Stat(download.Zip)
	require.NoError(t, err)
	assert.Less(t, zip.Size(), int64(4<<20))

	// The dependencies come from the usual cache, where they are already compiled.
	dir, offline := t.TempDir(), []string{"GOPROXY=off", "GOWORK=off", "GOFLAGS=" + os.Getenv("GOFLAGS") + " -mod=mod"}
	goMod := strings.Replace(read(t, "go.mod"), "module "+module, "module example.com/game", 1)
	for name, text := range map[string]string{"main.go": program, "go.mod": goMod, "go.sum": read(t, "go.sum")} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	output(t, dir, offline, "go", "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+download.Dir)
	bin := t.TempDir()
	output(t, dir, offline, "go", "build", "-ldflags", "-s -w", "-o", bin, ".", module+"/cmd/gasmirror")

	// What init --go writes builds as it is, with no network.
	own := filepath.Join(t.TempDir(), "own")
	steps := output(t, download.Dir, nil, executable(bin, "gasmirror"), "init", own, "--go")
	assert.Contains(t, steps, own+"\n  go build\n")
	output(t, own, []string{"GOPROXY=off", "GOWORK=off"}, "go", "build", "-ldflags", "-s -w", "-o", bin)
	assert.Contains(t, output(t, own, nil, executable(bin, "own"), "test"), "1 test passed")
	output(t, own, []string{"GOPROXY=off", "GOWORK=off"}, "go", "test", "-vet=off", "-ldflags", "-s -w")

	// Without the sources, the programs have only what they embed.
	require.NoError(t, os.RemoveAll(download.Dir))
	elsewhere := t.TempDir()
	run := func(name string, args ...string) string {
		return output(t, elsewhere, nil, executable(bin, name), args...)
	}
	assert.Contains(t, run("own", "check"), "My Game: no faults")
	assertWelcomesABot(t, executable(bin, "own"))
	assert.Equal(t, "Mage", run("game"))
	run("gasmirror", "init", "mine")
	assert.Contains(t, run("gasmirror", "check", "mine"), "no faults")
	logs, _ := filepath.Glob(filepath.Join(root, "testdata", "logs", "*.gaslog"))
	require.NotEmpty(t, logs)
	log, err := filepath.Abs(logs[0])
	require.NoError(t, err)
	assert.Contains(t, run("gasmirror", "replay", "report", log, "--without-extensions", "-o", "-"), "</script>")
}
