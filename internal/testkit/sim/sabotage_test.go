package sim_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sabotage is a fault to build into the product, and the run that must find it.
type sabotage struct {
	name string
	// In file, sound gives way to broken, where BROKEN is true only in this sabotage's run.
	file, sound, broken string
	// The run is of an example game, or of the random games of a kind.
	game, kind string
	complaint  string
}

var sabotages = []sabotage{
	{
		name: "the view is not rebuilt after a verdict", file: "internal/net/predict/receive.go",
		sound: "p.midTick, p.stale = false, true", broken: "p.midTick, p.stale = false, !BROKEN || len(p.confirmed.Entities) != len(p.shown.entities)",
		game: "arena", complaint: "audit: view|left over",
	},
	{
		name: "pending requests are not replayed", file: "internal/net/predict/predictor.go",
		sound: "p.advance(tick, p.pending)", broken: "if BROKEN { p.advance(tick, nil) } else { p.advance(tick, p.pending) }",
		game: "arena", complaint: "pending cast is missing",
	},
	{
		name: "a patch is lost", file: "internal/net/wire/baseline.go",
		sound: "if !differs {", broken: "if !differs || BROKEN && r.world.Tick%5 == 0 {",
		game: "arena", complaint: "confirmed state at tick",
	},
	{
		name: "a missed verdict is replayed wrongly", file: "internal/net/wire/resume.go",
		sound: "p.writeVerdict(p.verdicts[i], 0)", broken: "if BROKEN { p.verdicts[i].reason = core.Disconnected }; p.writeVerdict(p.verdicts[i], 0)",
		game: "arena", complaint: "is not the server's",
	},
	{
		name: "what is out of sight stays", file: "server/internal/replica/judge.go",
		sound: "now-view.relevantAt <= s.Settings.Linger:", broken: "(BROKEN || now-view.relevantAt <= s.Settings.Linger):",
		game: "fog", complaint: "which is not relevant",
	},
	{
		name: "an update is put off for good", file: "server/internal/replica/send.go",
		sound: "case v.budget.allows(", broken: "case (!BROKEN || view.subject.ID%2 == 0) && v.budget.allows(",
		game: "budget", complaint: "has been wrong for",
	},
	{
		name: "stale moves are taken", file: "server/internal/steer/decide.go",
		sound: "for _, r := range t.reports {", broken: "for _, r := range t.reports { if BROKEN { done++; decision.Claims = append(decision.Claims, r.pose); continue }",
		kind: "race", complaint: "not true that the server's move stands",
	},
	{
		name: "a teleport may end in a wall", file: "internal/engine/core/ground.go",
		sound: "freePlace(e *Entity, at Vec) Vec {", broken: "freePlace(e *Entity, at Vec) Vec { if BROKEN && !w.HasMotor(e) { return at }",
		kind: "race", complaint: "not true that no body is in a wall",
	},
	{
		name: "a motor runs fast", file: "internal/engine/core/walk.go",
		sound: "speed := w.Speed(e)", broken: "speed := w.Speed(e); if BROKEN { speed += speed / 20 }",
		kind: "race", complaint: "not true that a motor keeps to its speed",
	},
	{
		name: "the ground gives way", file: "internal/engine/core/claim.go",
		sound: "goal.Y = min(max(goal.Y, t.Bottom()), ceiling)", broken: "if !BROKEN { goal.Y = min(max(goal.Y, t.Bottom()), ceiling) }",
		kind: "brawl", complaint: "under the ground",
	},
	{
		name: "nobody falls", file: "internal/engine/core/ground.go",
		sound: "dropsAt(e *Entity) Tick {", broken: "dropsAt(e *Entity) Tick { if BROKEN { return 0 }",
		kind: "spy", complaint: "in the air since",
	},
	{
		name: "what the view refuses is never sent", file: "internal/engine/core/check.go",
		sound: "case w.weighRequest(e, r, reason) == unsure:", broken: "case !BROKEN && w.weighRequest(e, r, reason) == unsure:",
		kind: "lone", complaint: "not true that a withheld request",
	},
	{
		name: "no value is ever in doubt", file: "internal/engine/core/doubt.go",
		sound: "matches func(id int32) bool) bool {", broken: "matches func(id int32) bool) bool { if BROKEN && kind == doubtValue { return false }",
		kind: "lone", complaint: "not true that what a lone client is shown",
	},
	{
		name: "caller values are sent as they are", file: "internal/engine/core/secret.go",
		sound: "conceal(owner bool) {", broken: "conceal(owner bool) { if BROKEN { clear(v.Secrecy[:]); return }",
		kind: "spy", complaint: "not true that no secret is sent",
	},
	{
		name: "work has no bound", file: "internal/engine/core/budget.go",
		sound: "if w.work < w.op.limit {", broken: "if w.work < w.op.limit || BROKEN && w.mode == Authority {",
		kind: "storm", complaint: "not true that no tick passes its budget",
	},
}

// The checks are worth something only if they can fail. This builds the simulator
// once against a product with many faults, and switches on one at a time.
func TestTheChecksCatchABrokenProduct(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the project again")
	}
	dir := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-overlay", writeOverlay(t, dir), "-o", dir, ".", "./trial")
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)

	for _, s := range sabotages {
		t.Run(s.name, func(t *testing.T) {
			run := exec.CommandContext(t.Context(), filepath.Join(dir, "sim.test"), "-test.run", "TestRandomPlay/"+s.game)
			if s.kind != "" {
				run = exec.CommandContext(t.Context(), filepath.Join(dir, "trial.test"), "-test.run", "TestRandomGames", "-test.failfast", "-kind", s.kind, "-seeds", "1000")
			}
			run.Env = append(os.Environ(), "SABOTAGE="+s.name)
			output, err := run.CombinedOutput()
			require.Error(t, err, "%s", output)
			assert.Regexp(t, `seed \d+.*(`+s.complaint+`)`, string(output))
		})
	}
}

// writeOverlay returns the file that tells the compiler where the broken sources are.
func writeOverlay(t *testing.T, dir string) string {
	root, err := filepath.Abs(filepath.Join("..", "..", ".."))
	require.NoError(t, err)
	sources := map[string]string{}
	for _, s := range sabotages {
		path := filepath.Join(root, s.file)
		original, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, 1, strings.Count(string(original), s.sound), "the line to break has changed: %s", s.sound)
		broken := strings.ReplaceAll(s.broken, "BROKEN", fmt.Sprintf("(sabotage == %q)", s.name))
		sources[path] = strings.Replace(cmp.Or(sources[path], string(original)), s.sound, broken, 1)

		folder := filepath.Dir(path)
		sources[filepath.Join(folder, "sabotage.go")] = "package " + filepath.Base(folder) + `; import "os"; var sabotage = os.Getenv("SABOTAGE")`
	}
	copies := map[string]string{}
	for path, source := range sources {
		copies[path] = filepath.Join(dir, fmt.Sprint(len(copies), ".go"))
		require.NoError(t, os.WriteFile(copies[path], []byte(source), 0o600))
	}
	text, err := json.Marshal(map[string]any{"Replace": copies})
	require.NoError(t, err)
	overlay := filepath.Join(dir, "overlay.json")
	require.NoError(t, os.WriteFile(overlay, text, 0o600))
	return overlay
}
