package replay_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/replay"
)

const (
	duelDir          = "testdata/duel"
	ada, bo          = 1, 2
	duelTicks        = 400
	firstBoltCounter = "000000000001"
)

// duel is a scripted log of 40 s, with what may go wrong in it.
type duel struct {
	boName   string
	revision int
	// tamper gives Bo Health that no input accounts for, at this tick.
	tamper core.Tick
	// The disk is full from one of these ticks to the other.
	fullFrom, fullTo core.Tick

	log   bytes.Buffer
	world *core.World
}

type press struct {
	caster, target core.EntityID
	ability        string
	stop           bool
}

var script = map[core.Tick]press{
	10:  {ada, bo, "Bolt", false},
	12:  {ada, bo, "Bolt", false},  // on cooldown
	30:  {bo, ada, "Drain", false}, // out of range
	40:  {bo, ada, "Curse", false},
	60:  {bo, 0, "Ward", false},
	61:  {ada, bo, "Bolt", false},
	200: {ada, 0, "Trance", false},
	240: {ada, 0, "Trance", true},
	310: {bo, ada, "Drain", false}, // Bo has come close
}

func (d *duel) Write(p []byte) (int, error) {
	if d.world.Tick >= d.fullFrom && d.world.Tick < d.fullTo {
		return 0, errors.New("no space left")
	}
	return d.log.Write(p)
}

func (d *duel) play() ([]byte, error) {
	game, err := ruleset.LoadDir(duelDir)
	if err != nil {
		return nil, err
	}
	w, err := gas.NewWorld(game.Rules, 1, gas.Extensions{})
	if err != nil {
		return nil, err
	}
	d.world = (*core.Sealed)(w).Open()
	header := record.Header{Revision: cmp.Or(d.revision, record.Revision), Game: "Duel", Room: "one", Seed: 1, Rules: (*rules.Sealed)(game.Rules)}
	head, err := header.Encode()
	recorder := record.NewRecorder(d.world)
	recorder.Attach(logfile.NewWriter(d, head, 10))
	for i, name := range []string{"Ada", cmp.Or(d.boName, "Bo")} {
		id, spawnErr := w.Spawn(gas.Spawn{Unit: "Mage", Position: gas.Vec{Z: attributes.FromInt(int64(5 * i))}})
		err = errors.Join(err, spawnErr)
		recorder.Note(record.Note{Kind: record.Joined, Entity: id, Text: name})
	}
	var counters [bo + 1]uint64
	for tick := core.Tick(1); tick <= duelTicks; tick++ {
		if p, ok := script[tick]; ok {
			r, requestErr := d.world.NewRequest(p.ability, &core.Aim{Entity: p.target})
			counters[p.caster]++
			r.Activation, r.Tick, r.Stop = core.Activation{Entity: p.caster, Seq: counters[p.caster]}, tick, p.stop
			d.world.Queue(&core.Input{Subject: p.caster, Request: r})
			err = errors.Join(err, requestErr)
		}
		switch tick {
		case 300:
			err = errors.Join(err, w.Teleport(bo, gas.Vec{Z: attributes.One}, gas.Vec{}))
		case d.tamper:
			d.world.Entity(bo).Attrs[d.world.Rules.Life].Base += attributes.One
		}
		recorder.Before()
		w.Step()
		recorder.After()
		recorder.Commit()
	}
	recorder.End("the duel is over")
	return d.log.Bytes(), err
}

func (d *duel) bytes(t *testing.T) []byte {
	t.Helper()
	log, err := d.play()
	require.NoError(t, err)
	return log
}

func (d *duel) file(t *testing.T) string {
	t.Helper()
	return save(t, d.bytes(t))
}

func save(t *testing.T, log []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "room.gaslog")
	require.NoError(t, os.WriteFile(path, log, 0o600))
	return path
}

// changedDuel returns a folder with the game after replacements.
func changedDuel(t *testing.T, oldNew ...string) string {
	t.Helper()
	yaml, err := os.ReadFile(filepath.Join(duelDir, "game.yaml"))
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "game.yaml"), []byte(strings.NewReplacer(oldNew...).Replace(string(yaml))), 0o600))
	return dir
}

type outcome struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := replay.Run(t.Context(), args, &stdout, &stderr, replay.Options{})
	return outcome{status, stdout.String(), stderr.String()}
}

// ok returns the output of a command that must succeed.
func ok(t *testing.T, args ...string) string {
	t.Helper()
	got := run(t, args...)
	require.Zero(t, got.status, "%v: %s%s", args, got.stdout, got.stderr)
	return got.stdout
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value))
	return value
}
