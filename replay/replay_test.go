package replay_test

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/replay"
)

// everyCommand has each command that reads a duel to its end.
func everyCommand(t *testing.T, log string) [][]string {
	curse := lines(t, new(duel).file(t), "--ability", "Curse")[0].GUID.String()
	return [][]string{
		{"verify", log}, {"timeline", log}, {"explain", log, curse}, {"stats", log}, {"whatif", log, duelDir}, {"report", log},
	}
}

// eachWay runs every command, as text and as JSON, and hands over all that it printed.
func eachWay(t *testing.T, log string, check func(command string, status int, printed string)) {
	for _, args := range everyCommand(t, log) {
		got := run(t, args...)
		assert.NotEmpty(t, got.stdout, args)
		check(args[0], got.status, got.stdout+got.stderr)

		got = run(t, append(args, "--json")...)
		assert.NotEmpty(t, got.stdout, args)
		for i, line := range strings.Split(strings.TrimSpace(got.stdout), "\n") {
			assert.True(t, json.Valid([]byte(line)) && (i == 0 || args[0] == "timeline"), "%v: %s", args, line)
		}
		check(args[0], got.status, got.stdout+got.stderr)
	}
}

func TestATornEndIsOnlyANote(t *testing.T) {
	log := new(duel).bytes(t)
	eachWay(t, save(t, log[:len(log)*2/3]), func(command string, status int, printed string) {
		assert.Zero(t, status, command)
		assert.Contains(t, printed, "torn end", command)
	})
	assert.Contains(t, ok(t, "verify", save(t, log[:20])), "holds no tick")
}

func TestDamageFailsWithItsPlaceAfterWhatCameBefore(t *testing.T) {
	log := new(duel).bytes(t)
	log[len(log)*2/3] ^= 1
	eachWay(t, save(t, log), func(command string, status int, printed string) {
		assert.Equal(t, 1, status, command)
		assert.Regexp(t, `damaged.* byte \d+`, printed, command)
	})
}

func TestAGapIsReportedAsSuch(t *testing.T) {
	log := (&duel{fullFrom: 100, fullTo: 150}).file(t)
	eachWay(t, log, func(command string, status int, printed string) {
		assert.Zero(t, status, command)
		assert.Contains(t, printed, "The log has 1 gap", command)
	})
	assert.Regexp(t, `GAP: what happened in ticks \d+ to \d+`, ok(t, "timeline", log))
	assert.Contains(t, run(t, "timeline", log, "--at", "12s").stderr, "nothing was logged then")
}

func TestAnotherRevisionIsLabelled(t *testing.T) {
	log := (&duel{revision: record.Revision + 1}).file(t)
	eachWay(t, log, func(command string, status int, printed string) {
		assert.Zero(t, status, command)
		assert.Contains(t, printed, "Engine revision", command)
	})
	bolt := lines(t, log, "--ability", "Bolt")
	assert.False(t, bolt[0].Recomputed, "the verdict")
	assert.True(t, bolt[1].Recomputed, "its projectile")
}

func TestNamesCannotDriveATerminal(t *testing.T) {
	const name = "B\x1b[2J\n\u009b\u202eo"
	log := (&duel{boName: name}).file(t)
	eachWay(t, log, func(command string, _ int, printed string) {
		assert.False(t, strings.ContainsAny(printed, "\x1b\u009b\u202e") || strings.Contains(printed, "[2J\n"), command)
	})
	assert.Contains(t, ok(t, "timeline", log, "--at", "5s"), `B\x1b[2J\n\u009b\u202eo`)
	assert.Equal(t, name, lines(t, log, "--player", name)[0].Player)
}

func TestVerifyNamesTheFirstDifferenceInAFolder(t *testing.T) {
	dir := filepath.Dir(new(duel).file(t))
	assert.Contains(t, ok(t, "verify", dir, "--each-keyframe"), "ok, 0.000s to 40.000s")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "bad.gaslog"), (&duel{tamper: 60}).bytes(t), 0o600))

	got := run(t, "verify", dir)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stdout, "bad.gaslog: DIFFERS at 6.000s (tick 60)\n  Bo (entity 2): Health\n  recorded  81\n  replayed  80\n")
	assert.Contains(t, got.stdout, "1 of 2 logs verified.")
	assert.Contains(t, run(t, "stats", dir).stderr, "holds 2 logs; name one")
}

type failingWriter struct{ error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.error }

func TestStopping(t *testing.T) {
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for _, args := range everyCommand(t, new(duel).file(t)) {
		var said strings.Builder
		assert.Zero(t, replay.Run(t.Context(), args, failingWriter{syscall.EPIPE}, &said, replay.Options{}), args)
		assert.Empty(t, said.String(), args)

		assert.Equal(t, 1, replay.Run(t.Context(), args, failingWriter{io.ErrShortWrite}, &said, replay.Options{}), args)
		assert.Contains(t, said.String(), "cannot write the result", args)

		assert.Equal(t, 1, replay.Run(interrupted, args, &said, &said, replay.Options{}), args)
		assert.Contains(t, said.String(), "interrupted", args)
	}
}

func TestWrongUsage(t *testing.T) {
	log := new(duel).file(t)
	for args, want := range map[string]string{
		"stat LOG":                       `did you mean "stats"?`,
		"explain LOG":                    "GUID is missing",
		"explain LOG Bolt":               "is not a GUID",
		"timeline LOG --ability Blot":    `no ability "Blot"; nearest: "Bolt"`,
		"timeline LOG --player Adda":     `called "Adda"; nearest: "Ada"`,
		"timeline LOG --verdict range":   `nearest: "OutOfRange"`,
		"timeline LOG --from 1:30":       "a time such as 1m30s",
		"timeline LOG --from 9s --to 10": "--from 9s is after --to 10",
		"timeline LOG --at 1s --from 2s": "--at shows a state",
		"stats LOG --by team":            "ability, player or both",
		"stats LOG --csv --json":         "choose one",
		"whatif LOG . --list -1":         "negative",
	} {
		fields := strings.Fields(args)
		fields[1] = log
		got := run(t, fields...)
		assert.Equal(t, 2, got.status, args)
		assert.Contains(t, got.stderr, want, args)
		assert.Empty(t, got.stdout, args)
	}
}

func TestWhatIsNoLogFails(t *testing.T) {
	for _, path := range []string{"none.gaslog", filepath.Join(duelDir, "game.yaml"), duelDir} {
		for _, args := range everyCommand(t, path) {
			got := run(t, args...)
			assert.Equal(t, 1, got.status, args)
			assert.Contains(t, got.stdout+got.stderr, path, args)
		}
	}
}

func TestTheManualNamesEveryFlag(t *testing.T) {
	manual := read(t, "../docs/cli.md")
	for _, args := range everyCommand(t, "") {
		flags := regexp.MustCompile(`(?m)^ +(-[\w-]+)`).FindAllStringSubmatch(ok(t, args[0], "--help"), -1)
		require.NotEmpty(t, flags)
		for _, flag := range flags {
			assert.True(t, strings.Contains(manual, "`"+flag[1]), flag[1])
		}
	}
}
