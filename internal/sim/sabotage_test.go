package sim_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The checks are worth something only if they can fail. This builds the
// simulator against a broken copy of one file and expects random play to say so.
func TestTheSimulatorCatchesBrokenReconciliation(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the project again")
	}
	for name, sabotage := range map[string]struct{ game, file, sound, broken, complaint string }{
		"the view is not rebuilt after a verdict": {
			"arena", "internal/predict/receive.go", "p.midTick, p.stale = false, true",
			"p.midTick, p.stale = false, len(p.confirmed.Entities) != len(p.shown.entities)", "audit: view|left over",
		},
		"pending requests are not replayed": {
			"arena", "internal/predict/predictor.go", "p.advance(tick, p.pending)", "p.advance(tick, nil)", "pending cast is missing",
		},
		"a patch is lost": {
			"arena", "internal/wire/track.go", "; !differs {", "; !differs || r.world.Tick%5 == 0 {", "confirmed state at tick",
		},
		"a missed verdict is replayed wrongly": {
			"arena", "internal/wire/resume.go", "p.writeVerdict(p.verdicts[i], 0)", "p.writeVerdict(verdict{p.verdicts[i].seq, core.Disconnected}, 0)", "is not the server's",
		},
		"what is out of sight stays": {
			"fog", "server/relevance.go", "> o.replication.Linger:", "> o.replication.Linger+20:", "which is not relevant",
		},
		"an update is put off for good": {
			"budget", "server/pace.go", "v.due(now) && (", "v.object.id%2 == 0 && v.due(now) && (", "has been wrong for",
		},
	} {
		t.Run(name, func(t *testing.T) {
			path, err := filepath.Abs(filepath.Join("..", "..", sabotage.file))
			require.NoError(t, err)
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, 1, strings.Count(string(source), sabotage.sound), "the line to break has changed")

			dir := t.TempDir()
			broken, overlay := filepath.Join(dir, "broken.go"), filepath.Join(dir, "overlay.json")
			require.NoError(t, os.WriteFile(broken, []byte(strings.Replace(string(source), sabotage.sound, sabotage.broken, 1)), 0o600))
			replace, err := json.Marshal(map[string]any{"Replace": map[string]string{path: broken}})
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(overlay, replace, 0o600))

			output, err := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", overlay, "-run", "TestRandomPlay/"+sabotage.game, ".").CombinedOutput()
			require.Error(t, err, "%s", output)
			assert.Regexp(t, `seed \d+, at .*(`+sabotage.complaint+`)`, string(output))
		})
	}
}
