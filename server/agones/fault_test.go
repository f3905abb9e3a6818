package agones

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/testkit/sidecartest"
	"github.com/gasmirror/gasmirror/server"
)

const patchRooms = "PATCH /v1beta1/counters/rooms"

func TestTheSidecarStartsLate(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		r.network.down.Store(true)
		r.start()
		r.pass(150 * time.Second)
		assert.Less(t, r.network.dials.Load(), int32(3*85), "three loops, each backing off to 2 s")
		assert.Equal(t, 3*3, r.log.count("WARN"), "one a minute from each")
		r.network.down.Store(false)
		r.pass(lastRetry)
		r.expect("Ready", 0)
		r.pass(2 * lastRetry)
		r.allocate()
		assert.Equal(t, 3, r.log.count("works again"))
	})
}

func TestTheSidecarRestarts(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		r.Pause(true)
		r.start()
		r.Restart()
		r.pass(askAgain)
		r.expect("Ready", 0, "Ready was lost, and is sent again")

		r.allocate()
		room := r.open("only")
		r.Pause(true)
		r.end(room)
		r.Restart()
		r.pass(2*hold + 2*period)
		r.expect("Ready", 0, "so was the end of the room")

		r.Edit(func(g *sidecartest.GameServer) { g.Deleted = true })
		synctest.Wait()
		assert.EqualValues(t, 1, r.endings.Load(), "the watch is open again")
	})
}

func TestALostAnswerIsNotCountedTwice(t *testing.T) {
	simulate(t, func(_ *testing.T, r *rig) {
		r.start()
		r.allocate()
		room := r.open("ending")
		r.allocate()
		r.breakNext(patchRooms, sidecartest.LoseAnswer)
		r.end(room)
		r.expect("Allocated", 1)
	})
}

func TestALostAnswerHidesNoAllocation(t *testing.T) {
	simulate(t, func(_ *testing.T, r *rig) {
		r.start()
		r.allocate()
		r.open("ending").End()
		r.breakNext(patchRooms, sidecartest.LoseAnswer)
		_, written := r.Get()
		<-written
		r.allocate() // the counter is back where it was, as if the write had failed
		r.pass(hold - period)
		r.expect("Allocated", 1)
	})
}

func TestItWorksWithNoWatch(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		r.Break(func(route string) sidecartest.Fault {
			if strings.Contains(route, "watch") {
				return sidecartest.Hang
			}
			return sidecartest.None
		})
		r.start()
		r.Edit(func(g *sidecartest.GameServer) { g.State = "Shutdown" })
		r.pass(period)
		assert.EqualValues(t, 1, r.endings.Load())
		r.pass(callTimeout)
		assert.Greater(t, r.Calls("GET /watch/gameserver"), 1)
	})
}

func TestPingsStopWhileARoomIsStuck(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		pingsIn := func(d time.Duration) int {
			before := r.Calls("POST /health")
			r.pass(d)
			return r.Calls("POST /health") - before
		}
		r.start()
		room, free := r.open("stuck"), make(chan struct{})
		assert.Equal(t, 20, pingsIn(20*time.Second))
		room.Do(func(*server.Room) { <-free })
		r.pass(11 * time.Second)
		assert.Zero(t, pingsIn(20*time.Second))
		assert.Equal(t, 1, r.log.count("stopped ticking"))
		close(free)
		assert.Positive(t, pingsIn(2*lastRetry))
	})
}

func TestShutdownIsRetried(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		r.start()
		r.breakNext("POST /shutdown", sidecartest.Hang)
		require.NoError(t, r.shutdown())
		r.expect("Shutdown", 0)
	})
}

func TestShutdownGivesUp(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		r.start()
		r.Break(func(string) sidecartest.Fault { return sidecartest.Refuse })
		began := time.Now()
		require.ErrorContains(t, r.shutdown(), "503")
		assert.Equal(t, shutdownTimeout, time.Since(began))
	})
}

// Allocations, arrivals and no-shows race with a sidecar that fails and writes late.
func TestNoRoomIsWipedOutOrLeaked(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			simulate(t, func(t *testing.T, r *rig) {
				dice, faults := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
				r.start()
				r.Break(func(string) sidecartest.Fault {
					if f := sidecartest.Fault(faults.IntN(30)); f <= sidecartest.LoseAnswer {
						return f
					}
					return sidecartest.None
				})
				type match struct {
					opens, ends int
					room        *server.Room
				}
				var matches []*match
				for step := 0; step < 600; step++ {
					r.Pause(dice.IntN(2) == 0)
					if quietSpell := step%300 > 120; !quietSpell && dice.IntN(8) == 0 && r.Allocate() && dice.IntN(4) > 0 {
						opens := step + 1 + dice.IntN(20)
						matches = append(matches, &match{opens: opens, ends: opens + 1 + dice.IntN(30)})
					}
					r.pass(period / 2)
					owed := 0
					for i, m := range matches {
						switch step {
						case m.opens:
							var err error
							m.room, err = r.server.OpenRoom(fmt.Sprint(i))
							require.NoError(t, err, "the server is overbooked")
						case m.ends:
							m.room.End()
						}
						if step < m.ends {
							owed++
						}
					}
					g := r.now()
					require.GreaterOrEqual(t, g.Counters["rooms"].Count, owed, "step %d", step)
					require.True(t, owed == 0 || g.State == "Allocated", "step %d", step)
				}
				require.NotEmpty(t, matches)
				r.Break(nil)
				r.Pause(false)
				r.pass(2*hold + askAgain)
				r.expect("Ready", 0)
			})
		})
	}
}

func TestStartChecksItsSettings(t *testing.T) {
	for port, want := range map[string]string{"": "is not set", "0": "not a port", "65536": "not a port", "host:1": "not a port", "1": "Hold is negative"} {
		t.Setenv(portVariable, port)
		_, err := Start(nil, Options{Hold: -1})
		assert.ErrorContains(t, err, want)
	}
}

func FuzzReadWatch(f *testing.F) {
	f.Add([]byte(`{"result":{"object_meta":{"deletion_timestamp":"0"},"status":{"state":"Ready","counters":{"rooms":{"count":"1"}}}}}` + "\n"))
	f.Add([]byte(`{"result":{}}` + "\n" + `{"error":{"code":14}}`))
	f.Fuzz(func(t *testing.T, stream []byte) {
		events := 0
		err := readWatch(bytes.NewReader(stream), func() { events++ })
		require.Error(t, err)
		assert.Less(t, len(err.Error()), 4000, "it goes to the log")
		assert.LessOrEqual(t, events, bytes.Count(stream, []byte("\n"))+1)
	})
}
