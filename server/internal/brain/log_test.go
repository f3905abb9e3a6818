package brain_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/replay"
)

const wary = `
brains:
  Mind:
    notice: 10
    rules:
      - {when: source.Health < 20, flee: 12}
      - {cast: Mend, on: ally, when: target.Health < 50}
      - when: target.Health > source.Health / 2
        rules: [{cast: Claw}, {chase: 1.5}]`

// logOf plays on for some seconds, and returns the path of a log that starts now.
func (r *room) logOf(seconds float64) string {
	var log bytes.Buffer
	require.NoError(r.t, watch.Copy(r.Room, &log))
	r.run(seconds)
	path := filepath.Join(r.t.TempDir(), "room.gaslog")
	require.NoError(r.t, os.WriteFile(path, log.Bytes(), 0o600))
	return path
}

func runReplay(t *testing.T, args ...string) string {
	var out, errors bytes.Buffer
	require.Zero(t, replay.Run(t.Context(), args, &out, &errors, replay.Options{}), errors.String())
	return regexp.MustCompile(` +`).ReplaceAllString(out.String(), " ")
}

func TestReplaySaysWhatABrainDoesAndWhy(t *testing.T) {
	r := open(t, imp, wary)
	r.imp(0, 0)
	r.hero(5, 0)
	log := r.logOf(4)

	timeline := runReplay(t, "timeline", log, "--brains")
	require.Contains(t, timeline, `Imp 1's brain: chase 1.5: Hero 2 (in place)
 its enemy is Hero 2, with threat 0
 rule 1, flee 12: source.Health < 20 is not met: source.Health = 100
 rule 2, cast Mend on an ally: no ally is near
 rule 3, group, acts: target.Health > source.Health / 2 is met: source.Health = 100, target.Health = 99
 rule 3.1, cast Claw: it would be refused: Cooldown, for `)
	require.NotContains(t, runReplay(t, "timeline", log), "brain")

	guid := regexp.MustCompile(`casts Claw.* (\S+)\n`).FindStringSubmatch(timeline)[1]
	explanation := runReplay(t, "explain", log, guid)
	require.Contains(t, explanation, "its brain, Mind, chose that")
	require.Contains(t, explanation, "rule 3.1, cast Claw, acts")
}

func TestALogThatStartsLaterKnowsWhatEachIsDoing(t *testing.T) {
	r := open(t, imp, wary)
	npc, hero := r.imp(0, 0), r.hero(5, 0)
	r.imp(0, 50)
	r.apply("Hurt", hero, npc, 90)
	r.run(4)
	state := runReplay(t, "timeline", r.logOf(3), "--at", "130")
	require.Contains(t, state, "brain Mind: flee 12: Hero 2 (in place)\n its enemy is Hero 2, with threat 90\n")
	require.Contains(t, state, "brain Mind: asleep\n")
}
