package predict_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
)

// link delivers each message at once.
type link func(id uint16, body []byte) error

func (l link) Send(id uint16, body []byte) error { return l(id, body) }
func (l link) MaxBody() int                      { return 1200 }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A cast shows at once, and the server's verdict then changes nothing.
func Example() {
	game, err := ruleset.Parse(`
version: 1
attributes: {Mana: {min: 0}}
units:
  Mage: {attributes: {Mana: 50}, abilities: [Zap]}
abilities:
  Zap: {cost: {Mana: 20}, cue: Spark}
`)
	check(err)
	world, err := gas.NewWorld(game.Rules, 1, gas.Extensions{})
	check(err)
	mage, err := world.Spawn(gas.Spawn{Unit: "Mage"})
	check(err)

	replicator, client := wire.NewReplicator(world), wire.NewClient(wire.Hello{}, nil)
	var peer *wire.Peer
	check(client.Flush(link(func(_ uint16, body []byte) error {
		hello, err := wire.ParseHello(body)
		peer = replicator.Add(hello, "room")
		return err
	})))
	peer.Own(mage)
	tick := func() {
		check(client.Flush(link(peer.Receive)))
		world.Step()
		peer.Show(mage)
		replicator.Update()
		check(peer.FlushSnapshots(link(client.Receive)))
		check(peer.FlushChanges(link(client.Receive)))
		client.Predictor().Update(game.Rules.Duration(world.Tick() + 1))
	}
	tick()

	p := client.Predictor()
	report := func() {
		for _, ev := range p.AppendEvents(nil) {
			fmt.Println(ev.Kind, ev.Name)
		}
		fmt.Println("- view:", p.View().Entity(mage).Current("Mana"), "confirmed:", p.Confirmed().Entity(mage).Current("Mana"))
	}
	report()
	_, err = p.Activate(mage, "Zap", gas.Target{})
	check(err)
	report()
	tick()
	report()
	// Output:
	// EntityAdded Mage
	// AbilityGranted Zap
	// - view: 50 confirmed: 50
	// AbilityActivated Zap
	// CuePlayed Spark
	// AbilityEnded Zap
	// AttributeChanged Mana
	// - view: 30 confirmed: 50
	// Accepted Zap
	// CueConfirmed Spark
	// - view: 30 confirmed: 30
}
